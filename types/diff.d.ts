// Generated from schemas/diff.schema.json by `make types`. Do not edit.

/**
 * The output of `warsheet diff --format json`.
 */
export interface Diff {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * Points changes, by record.
   */
  points: PointsChange[];
  /**
   * Records that only the new dataset has.
   */
  added: Mentioned[];
  /**
   * Records that only the old one has.
   */
  removed: Mentioned[];
  /**
   * Records with a new id.
   */
  renamed: Renamed[];
  /**
   * Every other change, by record.
   */
  changed: Change[];
  /**
   * Fields that one dataset's release did not have, as `Type.field`.
   */
  uncompared?: string[] | null;
}
/**
 * One price that changed, came or went.
 */
export interface PointsChange {
  /**
   * The record, by its new id.
   */
  id: string;
  /**
   * Its name.
   */
  name: string | null;
  /**
   * Which of a unit's prices; null for a record that has one cost.
   */
  label: string | null;
  /**
   * The old cost; null if there was none.
   */
  old: number | null;
  /**
   * The new cost; null if there is none.
   */
  new: number | null;
}
/**
 * A record that only one of the datasets has.
 */
export interface Mentioned {
  /**
   * Its id.
   */
  id: string;
  /**
   * Its name.
   */
  name: string | null;
}
/**
 * A record whose id changed. A saved list should follow it.
 */
export interface Renamed {
  /**
   * Its id in the old dataset.
   */
  old_id: string;
  /**
   * Its id in the new one.
   */
  new_id: string;
  /**
   * Its new name.
   */
  name: string | null;
  /**
   * Recognised by Wahapedia's id or address, or by its rules.
   */
  by: "reference" | "content";
  /**
   * Another record has the old id now, so a saved list that keeps it is wrong.
   */
  old_id_reused?: boolean | null;
}
/**
 * One field that changed, other than points.
 */
export interface Change {
  /**
   * The record, by its new id.
   */
  id: string;
  /**
   * Its name.
   */
  name: string | null;
  /**
   * The path to the field. Entries of a list go by name: `weapons.Power fist`.
   */
  field: string;
  /**
   * `wording`: a text has other words. `cosmetic`: it differs only in punctuation, case or order.
   */
  kind: "value" | "wording" | "cosmetic";
  /**
   * The old value; null if there was none. For a list, the entries that went.
   */
  old: unknown;
  /**
   * The new value; null if there is none. For a list, the entries that came.
   */
  new: unknown;
  /**
   * The keys and positions that lead to the field in the new record: `["weapons", 2, "name"]`.
   */
  path?: (string | number)[] | null;
}
