// Generated from schemas/ids.schema.json by `make types`. Do not edit.

/**
 * The `history/ids.json` of a folder of releases.
 */
export interface IdHistory {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * Oldest first.
   */
  releases: IdChanges[];
}
/**
 * What one release did to the ids of the one before. Apply it all at once: an id can pass to another record.
 */
export interface IdChanges {
  /**
   * The release's name.
   */
  release: string;
  /**
   * Each record's new id, by its old one.
   */
  moved: {
    [k: string]: string;
  };
  /**
   * The old ids of the records that went.
   */
  gone: string[];
  /**
   * The ids of the records that came; in the first release, of all.
   */
  added: string[];
  /**
   * Those of `added` that are records which had gone, each with the release in which it went.
   */
  returned: {
    [k: string]: string;
  };
}
