// Generated from schemas/roster.schema.json by `make types`. Do not edit.

/**
 * One line of `warsheet roster --format json`.
 */
export interface Roster {
  /**
   * The path as given; with `#1`, `#2` and so on if the file holds several lists.
   */
  source: string;
  /**
   * Null if the file is unreadable.
   */
  game: ("wh40k-10e" | "wh40k-11e" | "aos-4e") | null;
  /**
   * The faction's id; null if it was not found.
   */
  faction: string | null;
  /**
   * The total; null if a unit's price is unknown.
   */
  points: number | null;
  /**
   * The total that the list gives.
   */
  stated_points: number | null;
  /**
   * The most that it may cost; null if the list does not say.
   */
  points_limit: number | null;
  /**
   * The worst verdict of any unit or of the army as a whole.
   */
  verdict: "legal" | "illegal" | "unknown";
  /**
   * Those that belong to no one unit.
   */
  problems: string[];
  /**
   * In the list's order.
   */
  units: RosterUnit[];
  /**
   * The `name` of the unit that is its Warlord or general; null if it has none, or several.
   */
  warlord: string | null;
  /**
   * Its detachments, or its formation and lores.
   */
  choices: string[];
  /**
   * The rules that no list can show, such as an event's own.
   */
  not_checked: string[];
}
/**
 * One unit of a list, or a Regiment of Renown.
 */
export interface RosterUnit {
  /**
   * As the list spells it.
   */
  name: string;
  /**
   * Its record; null if none was found.
   */
  id: string | null;
  /**
   * Its price, with enhancements; null if unknown. 0 for a unit that a Regiment of Renown pays for.
   */
  points: number | null;
  /**
   * The price that the list gives.
   */
  stated_points: number | null;
  /**
   * `unknown` where the data cannot decide.
   */
  verdict: "legal" | "illegal" | "unknown";
  /**
   * The reasons for the verdict, then remarks that leave it as it is.
   */
  problems: string[];
  /**
   * Its line in the file, from 1.
   */
  line: number;
  /**
   * The heading that it stands under, such as its regiment.
   */
  group: string | null;
  /**
   * Whether the list makes it the Warlord or general.
   */
  warlord: boolean;
  /**
   * Its models and their wargear.
   */
  models: RosterModels[];
  /**
   * Those of its enhancements that were found.
   */
  enhancements: string[];
}
/**
 * Like models of a unit.
 */
export interface RosterModels {
  /**
   * As the unit's composition spells it; null if the list names no model.
   */
  name: string | null;
  /**
   * How many; null for wargear that is listed for the unit as a whole.
   */
  count: number | null;
  /**
   * What they carry between them. In Age of Sigmar, only the options.
   */
  wargear: RosterItem[];
}
/**
 * So many of one weapon or piece of wargear.
 */
export interface RosterItem {
  /**
   * As the unit's card spells it; as the list does, if the card lacks it.
   */
  name: string;
  /**
   * How many.
   */
  count: number;
}
