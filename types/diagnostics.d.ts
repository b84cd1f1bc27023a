// Generated from schemas/diagnostics.schema.json by `make types`. Do not edit.

/**
 * All that a build reported, worst first.
 */
export type Diagnostics = Diagnostic[];

/**
 * Something that was missing, repaired, in dispute or not understood.
 */
export interface Diagnostic {
  /**
   * The cause; the diagnostics page lists each with its remedy.
   */
  code: string;
  /**
   * `error`: an input was unusable. `warning`: data is missing or in doubt.
   */
  severity: "error" | "warning" | "info";
  /**
   * What was found.
   */
  message: string;
  /**
   * The input file.
   */
  source: string | null;
  /**
   * The line in it, from 1.
   */
  line: number | null;
  /**
   * The id of the record concerned.
   */
  record: string | null;
}
