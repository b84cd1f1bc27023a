// Generated from schemas/hit.schema.json by `make types`. Do not edit.

/**
 * One line of `warsheet search --format json`.
 */
export interface Hit {
  /**
   * Its id, which `warsheet show` takes.
   */
  id: string;
  /**
   * Its name; null for a fragment that lost it.
   */
  name: string | null;
  /**
   * The third step of its id: `unit`, `stratagem`, `rule` and so on.
   */
  kind: string;
  /**
   * Its game's id.
   */
  game: string;
  /**
   * Its faction's name; null for a core record.
   */
  faction: string | null;
  /**
   * The name of its detachment, formation or lore.
   */
  owner: string | null;
  /**
   * Up to 200 characters of it, as plain text on one line; empty if it has no text.
   */
  snippet: string;
}
