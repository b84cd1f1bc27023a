// Generated from schemas/names.schema.json by `make types`. Do not edit.

/**
 * The name of every record and faction in a dataset.
 */
export interface NameList {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * By id.
   */
  records: RecordName[];
  /**
   * Each faction's name by `game/faction`. `core` has none.
   */
  factions: {
    [k: string]: string;
  };
}
/**
 * A record, for finding it. Its file is the first two steps of its id, with `.json`.
 */
export interface RecordName {
  /**
   * Its id.
   */
  id: string;
  /**
   * Its name; null only for a fragment that lost it.
   */
  name: string | null;
  /**
   * The third step of its id: `unit`, `stratagem`, `rule` and so on.
   */
  kind: string;
}
