// What the two searches for secrets agree on.

/** The characters of one secret value, from `from` up to `to`. */
export interface Cut {
  from: number;
  to: number;
}

/** Takes the place of each value. It is a string in both YAML and JSON, and no valid base64, so it cannot be applied as `data`. */
export const LEFT_OUT = '"<left out>"';

export const SECRET_KIND = /^Secret(List)?$/;
export const DATA_KEY = /^(string)?data$/i;
/** What a Secret has beside its data. Any other plain value at that level is data that lost its indentation. */
export const OBJECT_KEY = /^(apiVersion|kind|metadata|type|immutable|spec|status|items|sops)$/;
/** kubectl copies the whole Secret into this annotation. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
/** An OpenShift install config holds credentials under these keys. */
export const INSTALLER_KEY = /^(pullSecret|password)$/;

/** A quick test, which spares most text the parser. */
export function mayHoldSecrets(text: string): boolean {
  return /\bSecret(List)?\b|baseDomain/.test(text);
}

export function shifted(cuts: Cut[], by: number): Cut[] {
  return cuts.map(({ from, to }) => ({ from: from + by, to: to + by }));
}
