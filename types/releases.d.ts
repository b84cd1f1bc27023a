// Generated from schemas/releases.schema.json by `make types`. Do not edit.

/**
 * The `index.json` of a folder of releases.
 */
export interface ReleaseIndex {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * The credit to keep with the data.
   */
  attribution: string;
  /**
   * Oldest first, so the last is today's.
   *
   * @minItems 1
   */
  releases: [Release, ...Release[]];
  /**
   * Every id that came, moved or went, as JSON.
   */
  ids: HistoryFile;
  /**
   * Every price through time, as CSV.
   */
  prices: HistoryFile;
}
/**
 * One dataset, as it was published. Paths are relative to the index.
 */
export interface Release {
  /**
   * Its date. A day's second release is `2026-06-13.2`.
   */
  name: string;
  /**
   * The day that it is of.
   */
  date: string;
  /**
   * The path of the dataset's zip.
   */
  archive: string;
  /**
   * The zip's size in bytes.
   */
  size: number;
  /**
   * The zip's hash.
   */
  sha256: string;
  /**
   * The path of the changes since the release before, in Markdown.
   */
  changelog: string;
  /**
   * A hash of its records alone, which tells an unchanged dataset.
   */
  records_sha256: string;
}
/**
 * A file that covers all releases, and so changes with each.
 */
export interface HistoryFile {
  /**
   * Relative to the index.
   */
  path: string;
  /**
   * Its hash.
   */
  sha256: string;
}
