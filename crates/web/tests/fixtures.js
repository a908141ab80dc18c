// What the tests share, whichever library drives the browser.

import { execSync } from "node:child_process";
import { deflateSync } from "node:zlib";

export const PAGE = new URL("../../../dist/playground/index.html", import.meta.url).href;
export const OFFLINE_CHROMIUM = ["--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

/** Throws where the program is missing. */
export const pathOf = (program) => execSync(`command -v ${program}`).toString().trim();

export const linkTo = (work) =>
  `${PAGE}#work=${deflateSync(JSON.stringify({ manifests: "", settings: "", against: "", ...work })).toString("base64url")}`;

export const deployment = (name, replicas, flag = "--port=80") => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${JSON.stringify(name)}}
spec:
  replicas: ${replicas}
  template:
    spec:
      containers:
        - {name: main, image: example.com/web, args: [${flag}]}
`;
