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
  harm: "breaks" | "fragile" | "notice";
  confidence: "certain" | "guess";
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
  /** Those of a kind that holds a count. */
  workloads: number;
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
  /** What is worth knowing, though it fails nothing, such as a repair that was not made. */
  remarks: Problem[];
}

export interface Inspection extends Fixed {
  /** What admission would say only if an object that the manifests refer to is not installed. */
  notes: Finding[];
  objects: Inspected[];
  /** The kind and name of each object in `against`. */
  stored: string[];
  /** False where `against` is absent, or holds only comments. An empty List is used: it says that nothing is stored. */
  usesAgainst: boolean;
}

export interface Inspected {
  kind: string;
  namespace: string;
  name: string;
  line: number;
  /** Null where no rule judges its kind. */
  judgedAs: "create" | "update" | null;
  /** For a create, another namespace in which `against` holds an object of this kind and name. */
  storedIn: string | null;
}

export interface Rule {
  id: string;
  finds: string;
  /** Paragraphs are separated by a blank line. */
  explanation: string;
  remedy: string;
  /** What the action "fix" does, if the rule has a repair. */
  repair: string | null;
}

export interface Problem {
  file: "manifests" | "settings" | "against" | "context";
  line: number | null;
  cause: string;
  hint: string | null;
}

/** What `check`, `fix` and `inspect` throw for input that cannot be used. */
export interface InputError extends Error {
  problems: Problem[];
}
