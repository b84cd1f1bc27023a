// Generated from schemas/provenance.schema.json by `make types`. Do not edit.

/**
 * Where each record's fields came from.
 */
export interface ProvenanceFile {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * By id.
   */
  records: RecordProvenance[];
}
/**
 * The history of one record.
 */
export interface RecordProvenance {
  /**
   * The record.
   */
  id: string;
  /**
   * How many documents hold it.
   */
  sources: number;
  /**
   * Where its fields came from.
   */
  origins: Origin[];
  /**
   * Each differing value, with the highest-ranking source that gave it.
   */
  others: Dissent[];
}
/**
 * Where some fields of a record came from.
 */
export interface Origin {
  /**
   * The file; for an export, the table.
   */
  source: string;
  /**
   * That file's hash.
   */
  sha256: string;
  /**
   * The line on which the part or its first row starts.
   */
  line: number | null;
  /**
   * The record's fields.
   */
  fields: string[];
  /**
   * `stated` by the highest-ranking source; `filled` because that one lacks them; `repaired` because its text had holes; `corrected` in `corrections.toml`.
   */
  how: "stated" | "filled" | "repaired" | "corrected";
}
/**
 * Another value that a source gave for a field.
 */
export interface Dissent {
  /**
   * The file; for an export, the table.
   */
  source: string;
  /**
   * That file's hash.
   */
  sha256: string;
  /**
   * The line on which the part or its first row starts.
   */
  line: number | null;
  /**
   * The record's field.
   */
  field: string;
  /**
   * `conflict`: it really differs. `incomplete`: it is the value with holes. `corrected`: replaced.
   */
  verdict: "conflict" | "incomplete" | "corrected";
  /**
   * What it said; null in a dataset built with `--no-text` if that is text.
   */
  value: unknown;
}
