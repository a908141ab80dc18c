/** Each text may hold several YAML or JSON documents. */
export interface Options {
  /** Bare settings, or a ClusterAdmissionPolicy. */
  settings?: string;
  /** What is stored now. A manifest that it holds is judged as an update. */
  against?: string;
  /** More objects for look-ups, not themselves judged. */
  context?: string;
  /** The namespace of manifests that give none. The default is "default". */
  namespace?: string;
  user?: string;
  groups?: string[];
  skipPreflight?: boolean;
}

export interface Finding {
  rule: string;
  action: "deny" | "warn" | "fix";
  message: string;
  file: string;
  /** Counted from 1. */
  line: number;
  kind: string;
  namespace: string;
  name: string;
  path: string;
}

export interface Summary {
  manifests: number;
  denied: number;
  warned: number;
  repaired: number;
  helmReleases: number;
  passedOver: number;
  repeated: number;
}

export interface Report {
  findings: Finding[];
  summary: Summary;
}

export interface Fixed extends Report {
  /** The manifests with their repairs. Documents that need none are unchanged. */
  text: string;
}

export interface Problem {
  file: "manifests" | "settings" | "against" | "context";
  line: number | null;
  cause: string;
  hint: string | null;
}

/** What `check` and `fix` throw for input that cannot be used. */
export interface InputError extends Error {
  problems: Problem[];
}
