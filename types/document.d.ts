// Generated from schemas/document.schema.json by `make types`. Do not edit.

/**
 * One object of `warsheet parse`.
 */
export type ParsedDocument = Wh40KDocument | AosDocument | RefusedDocument;

/**
 * One 40k input, unmerged, core and faction records together.
 */
export interface Wh40KDocument {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * The game and edition.
   */
  game: "wh40k-10e" | "wh40k-11e";
  /**
   * Null in `core.json`.
   */
  faction: Faction | null;
  /**
   * Core, army and detachment rules, by id.
   */
  rules: Rule[];
  /**
   * Enhancements, by id.
   */
  enhancements: Enhancement[];
  /**
   * Detachments, by id.
   */
  detachments: Detachment[];
  /**
   * Stratagems, by id.
   */
  stratagems: Stratagem[];
  /**
   * Text that lost its name or place, by id.
   */
  fragments: Fragment[];
  /**
   * Questions, answers and errata, by id.
   */
  faqs?: Faq[] | null;
  /**
   * The path as given, with `#n` for one of several documents in a file.
   */
  source: string;
  /**
   * The address that the page, or its record in a crawl, states.
   */
  address?: string | null;
  /**
   * The date of the export or of the crawl's record, or else the one in `sources.toml`.
   */
  date?: string | null;
  /**
   * What reading this document found.
   */
  diagnostics: Diagnostic[];
  /**
   * Datasheets, by id.
   */
  units: DatasheetEntry[];
}
/**
 * An army, or a heading that the site treats as one.
 */
export interface Faction {
  /**
   * As in Wahapedia's address, and the file's name.
   */
  id: string;
  /**
   * As printed.
   */
  name: string;
  /**
   * False for a heading under which the site files what no army owns, such as Endless Spells.
   */
  army?: boolean | null;
}
/**
 * A core rule, glossary entry, army rule or detachment rule.
 */
export interface Rule {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * `other`: a faction's rule that the source does not place.
   */
  kind: "core" | "army" | "detachment" | "other";
  /**
   * The number printed before or after its name.
   */
  number: string | null;
  /**
   * The detachment that it belongs to.
   */
  detachment: string | null;
  /**
   * The rules text.
   */
  text: string | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: Effect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
  /**
   * What its text says about mustering an army. Null outside a built dataset.
   */
  army_restrictions?: Restriction[] | null;
}
/**
 * One thing that a 40k rule does.
 */
export interface Effect {
  /**
   * What it does. `ward` is also Feel No Pain.
   */
  kind:
    | "reroll"
    | "roll-modifier"
    | "characteristic"
    | "weapon-ability"
    | "core-ability"
    | "invulnerable-save"
    | "ward"
    | "critical"
    | "mortal-wounds";
  /**
   * `parsed`: it can be applied from its fields alone. `partial`: a condition is kept as words.
   */
  status: "parsed" | "partial";
  /**
   * The roll that is re-rolled, modified or critical.
   */
  roll:
    | (
        | "hit"
        | "wound"
        | "save"
        | "damage"
        | "attacks"
        | "ward"
        | "advance"
        | "run"
        | "charge"
        | "battle-shock"
        | "leadership"
        | "hazardous"
        | "desperate-escape"
        | "casting"
        | "chanting"
        | "unbinding"
        | "banishment"
      )
    | null;
  /**
   * Rolls of 1, a single roll, or any of them.
   */
  reroll: ("ones" | "one" | "any") | null;
  /**
   * The characteristic that changes.
   */
  characteristic:
    | (
        | "move"
        | "toughness"
        | "save"
        | "wounds"
        | "leadership"
        | "objective_control"
        | "health"
        | "control"
        | "control_score"
        | "power_level"
        | "range"
        | "attacks"
        | "ballistic_skill"
        | "weapon_skill"
        | "strength"
        | "armour_penetration"
        | "rend"
        | "damage"
      )
    | null;
  /**
   * How it changes. What is subtracted is added, with a negative `value`.
   */
  change: ("add" | "improve" | "worsen" | "set") | null;
  /**
   * The amount, save or threshold, or a core ability's parameter.
   */
  value: Value | null;
  /**
   * The core ability that is granted, without its parameter.
   */
  core_ability: string | null;
  /**
   * Whom it concerns: this `model`, its `unit`, the `bearer`, a stratagem's `target`, your `general`, or a `friendly` or `enemy` unit. Null if only the words tell.
   */
  who: ("model" | "unit" | "bearer" | "target" | "general" | "friendly" | "enemy") | null;
  /**
   * Which of those units or models; null for all.
   */
  keywords: KeywordTest | null;
  /**
   * Null if it is not about their attacks.
   */
  attacks: ("made" | "received") | null;
  /**
   * Null for both kinds.
   */
  attack_kind: ("melee" | "ranged") | null;
  /**
   * The unit's weapons that it is limited to; null for all.
   */
  weapons: string[] | null;
  /**
   * Until the end of this, or the start of the next. Null if unstated.
   */
  duration:
    | (
        | "attacks"
        | "phase"
        | "turn"
        | "battle-round"
        | "battle"
        | "your-next-turn"
        | "your-next-command-phase"
        | "other"
      )
    | null;
  /**
   * All of them must hold.
   */
  conditions: EffectCondition[];
  /**
   * Where its sentence starts in `effect`, or else in `text`, in characters.
   */
  start: number;
  /**
   * Where that sentence ends.
   */
  end: number;
  /**
   * The weapon ability that is granted.
   */
  weapon_ability: WeaponAbility | null;
}
/**
 * A characteristic as printed, beside its meaning where it has one.
 */
export interface Value {
  /**
   * As printed: `3+`, `12"`, `D6+1`, `N/A`.
   */
  text: string;
  /**
   * The value, if it is one plain number.
   */
  number?: number | null;
  /**
   * The roll, if it is one.
   */
  dice?: Dice | null;
}
/**
 * A roll such as 2D6+1.
 */
export interface Dice {
  /**
   * How many dice are rolled.
   */
  count: number;
  /**
   * How many sides each has.
   */
  sides: number;
  /**
   * What is added to the total.
   */
  bonus: number;
}
/**
 * Which units a rule can apply to, as far as keywords decide. A unit's name counts as one of its keywords.
 */
export interface KeywordTest {
  /**
   * A unit passes if it meets any one of these.
   */
  clauses: KeywordClause[];
  /**
   * `partial` if the text has a hole, names a keyword that no unit has, or asks something else of the datasheet, such as an ability.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * Made from a text that may have lost keywords, so it may let too many pass.
   */
  lossy: boolean;
  /**
   * What a `partial` test lacks.
   */
  lacks?: string | null;
}
/**
 * One way to pass a keyword test. All three lists must hold.
 */
export interface KeywordClause {
  /**
   * Keywords that the unit must all have.
   */
  all_of: string[];
  /**
   * Keywords of which it must have one, unless the list is empty.
   */
  any_of: string[];
  /**
   * Keywords that it must not have.
   */
  none_of: string[];
}
/**
 * Something that must hold for an effect to apply.
 */
export interface EffectCondition {
  /**
   * `choice`, `instead`, `lost` and `other` are not data: read their `text`.
   */
  kind:
    | "used"
    | "equipped"
    | "leading"
    | "led"
    | "charged"
    | "damaged"
    | "target"
    | "attacker"
    | "stronger"
    | "successful"
    | "within"
    | "wholly-within"
    | "near-friendly"
    | "near-enemy"
    | "against-mortal-wounds"
    | "against-psychic-attacks"
    | "instead"
    | "choice"
    | "lost"
    | "other";
  /**
   * Which leader, target, attacker or nearby unit; null for any.
   */
  keywords: KeywordTest | null;
  /**
   * Inches; for `damaged`, the fewest damage points.
   */
  number: number | null;
  /**
   * What the inches are measured from; or who charged or is damaged, if not the effect's `who`.
   */
  source: ("model" | "unit" | "bearer" | "target" | "general") | null;
  /**
   * The words of a condition that is not data.
   */
  text: string | null;
}
/**
 * An ability in a weapon's profile.
 */
export interface WeaponAbility {
  /**
   * As printed, in one spelling: `Anti-Infantry 4+`.
   */
  text: string;
  /**
   * Without its parameters: `Anti`, `Sustained Hits`.
   */
  name: string;
  /**
   * Its number, roll or threshold.
   */
  value: Value | null;
  /**
   * Anti's keyword, or an 11th-edition condition.
   */
  condition: TargetCondition | null;
  /**
   * The rule that defines it, if the dataset holds it.
   */
  rule: string | null;
}
/**
 * The targets against which a weapon ability works.
 */
export interface TargetCondition {
  /**
   * As printed: `non-MONSTER/VEHICLE`.
   */
  text: string;
  /**
   * The target has one of these, or none of them if `negated`.
   */
  keywords: string[];
  /**
   * Printed with `non-`.
   */
  negated: boolean;
}
/**
 * One rule of mustering. A sentence can give several, and a table gives one for each battle size.
 */
export interface Restriction {
  /**
   * The sentence as printed; null only in a dataset built without text.
   */
  text: string | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * Why it is not `parsed`.
   */
  lacks: string | null;
  /**
   * What it demands (see the page on army lists); null if it was not understood.
   */
  kind:
    | (
        | "allies"
        | "excluded"
        | "limit"
        | "required"
        | "copies"
        | "exempt"
        | "warlord"
        | "not_warlord"
        | "may_be_warlord"
        | "gains_keyword"
        | "no_enhancements"
        | "required_enhancement"
        | "uncounted_enhancements"
        | "barred"
        | "leaders"
        | "distinct_leaders"
        | "shares_unit"
        | "shared_keyword"
        | "attaches_with"
        | "regiment_of"
        | "regiment_limit"
        | "table_limit"
      )
    | null;
  /**
   * The units that it is about. Null: the card's own unit, or on a rule, every unit.
   */
  units: KeywordTest | null;
  /**
   * It is only about units that join by this rule's `allies`.
   */
  allied: boolean;
  /**
   * The most units, or for `required` the fewest.
   */
  count: number | null;
  /**
   * The most that the units may cost together.
   */
  points: number | null;
  /**
   * `count` applies for each such unit in the army.
   */
  per: KeywordTest | null;
  /**
   * The keyword, rule, detachment or wargear that it names.
   */
  name: string | null;
  /**
   * It applies only at this battle size.
   */
  battle_size: string | null;
  /**
   * It applies only to an army of this faction keyword.
   */
  if_faction: string | null;
  /**
   * It applies only if every other unit passes.
   */
  if_every: KeywordTest | null;
  /**
   * It applies only if some unit passes.
   */
  if_any: KeywordTest | null;
  /**
   * It applies only if the Warlord passes.
   */
  if_warlord: KeywordTest | null;
  /**
   * It applies only to a unit of this size.
   */
  if_models: number | null;
}
/**
 * An enhancement.
 */
export interface Enhancement {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * Null if the source does not say.
   */
  detachment: string | null;
  /**
   * Points; null if none is printed.
   */
  cost: number | null;
  /**
   * The rules text.
   */
  text: string | null;
  /**
   * Marked UPGRADE, in 11th edition.
   */
  upgrade: boolean | null;
  /**
   * The LEADER or SUPPORT line that it grants, in 11th edition.
   */
  attachment: string | null;
  /**
   * Who can take it, by its text, the core rules and its detachment's.
   */
  bearer_keywords: KeywordTest | null;
  /**
   * The limit printed after its name: 1 for `(one per army)`.
   */
  limit_per_army?: number | null;
  /**
   * The weapons that it gives, in 11th edition.
   */
  weapons?: Weapon[] | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: Effect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
}
/**
 * A weapon. One that both shoots and fights is listed once for each kind.
 */
export interface Weapon {
  /**
   * Without profile name or abilities.
   */
  name: string;
  /**
   * The table that it stands in.
   */
  kind: "ranged" | "melee";
  /**
   * One is chosen for each attack.
   *
   * @minItems 1
   */
  profiles: [Profile, ...Profile[]];
}
/**
 * One line of a weapon table.
 */
export interface Profile {
  /**
   * What follows the dash in the weapon's name; null if nothing does.
   */
  name: string | null;
  /**
   * In inches, or `Melee`.
   */
  range: Value;
  /**
   * A.
   */
  attacks: Value;
  /**
   * BS or WS.
   */
  skill: Value;
  /**
   * S.
   */
  strength: Value;
  /**
   * AP: zero or less.
   */
  armour_penetration: Value;
  /**
   * D.
   */
  damage: Value;
  /**
   * In printed order.
   */
  abilities: WeaponAbility[];
  /**
   * The dice result that selects this profile, such as `1-2`.
   */
  roll: string | null;
}
/**
 * A detachment.
 */
export interface Detachment {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * The game mode that it is limited to.
   */
  mode: ("boarding-actions" | "challenger") | null;
  /**
   * Its cost, in 11th edition.
   */
  detachment_points: number | null;
  /**
   * Chapters that pay another cost.
   */
  chapter_points: ChapterCost[] | null;
  /**
   * Its force dispositions as printed, in 11th edition.
   */
  force_disposition: string | null;
  /**
   * Each of them.
   */
  force_dispositions?: string[] | null;
  /**
   * An army cannot hold two detachments that share one of these.
   */
  exclusive_tags?: string[] | null;
  /**
   * The only Space Marines chapter that its rules admit.
   */
  chapter?: string | null;
}
/**
 * What a detachment costs one chapter.
 */
export interface ChapterCost {
  /**
   * The chapter's faction keyword.
   */
  keyword: string;
  /**
   * Detachment points.
   */
  points: number;
}
/**
 * A stratagem.
 */
export interface Stratagem {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * A core stratagem's number in the 11th-edition rules.
   */
  number: string | null;
  /**
   * Null for a core stratagem.
   */
  detachment: string | null;
  /**
   * The game mode that it is limited to.
   */
  mode: ("boarding-actions" | "challenger") | null;
  /**
   * Battle Tactic, Epic Deed, Strategic Ploy or Wargear.
   */
  category: string | null;
  /**
   * Command points.
   */
  cost: number | null;
  /**
   * The WHEN text.
   */
  when: string | null;
  /**
   * The TARGET text.
   */
  target: string | null;
  /**
   * The EFFECT text.
   */
  effect: string | null;
  /**
   * The RESTRICTIONS text.
   */
  restrictions: string | null;
  /**
   * `when` as data.
   */
  timing: Timing | null;
  /**
   * Which of your units it can target.
   */
  target_keywords: KeywordTest | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: Effect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
}
/**
 * When a stratagem can be used, read from its WHEN text.
 */
export interface Timing {
  /**
   * `either` if the windows differ in turn.
   */
  turn: "your" | "opponent" | "either";
  /**
   * The phases of all windows.
   */
  phases: ("command" | "movement" | "shooting" | "charge" | "fight" | "any")[];
  /**
   * Turn and phase in pairs.
   */
  windows: Window[];
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
}
/**
 * One turn and phase in which a stratagem can be used.
 */
export interface Window {
  /**
   * Whose turn.
   */
  turn: "your" | "opponent" | "either";
  /**
   * Which phase.
   */
  phase: "command" | "movement" | "shooting" | "charge" | "fight" | "any";
  /**
   * Where in the phase.
   */
  moment: "start" | "during" | "end";
  /**
   * The step of the phase, if one is named: `Reinforcements`.
   */
  step: string | null;
  /**
   * The event that it waits for, as printed.
   */
  trigger: string | null;
  /**
   * `moment` is the start or end of the turn, and `phase` is the one next to it.
   */
  of_turn?: boolean | null;
}
/**
 * Rules text whose name, kind, owner or end the source lost. It is kept, and given to no record on a guess.
 */
export interface Fragment {
  /**
   * `game/faction/fragment/hash`, made from the name and text.
   */
  id: string;
  /**
   * What the text belongs to; null if nothing shows it.
   */
  kind: ("enhancement" | "rule" | "stratagem") | null;
  /**
   * The detachment named above the text.
   */
  detachment: string | null;
  /**
   * The rules text.
   */
  text: string | null;
  /**
   * The background text above it.
   */
  flavour: string | null;
  /**
   * The name above the text, if that was kept.
   */
  name?: string | null;
  /**
   * An enhancement's points, or a stratagem's command points.
   */
  cost?: number | null;
}
/**
 * A question and its answer, or an erratum. Its `name` is `FAQ` or `Errata`, and its id ends in a hash.
 */
export interface Faq {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * The page's rules already have an erratum applied.
   */
  kind: "question" | "erratum";
  /**
   * The book, rule or unit that it stands under. Only pages tell.
   */
  heading: string | null;
  /**
   * The question, or the line that says what an erratum changes.
   */
  question: string | null;
  /**
   * The answer, or the change.
   */
  text: string | null;
  /**
   * The records that it names, of its own faction or core. Null outside a built dataset.
   */
  subjects: string[] | null;
}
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
/**
 * A datasheet as one document gives it. Null is unknown; `[]` is none.
 */
export interface DatasheetEntry {
  /**
   * Null where the document does not name the unit.
   */
  id: string | null;
  /**
   * Null where the document does not name the unit.
   */
  name: string | null;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * Its battlefield role in the export: Characters, Battleline.
   */
  role: string | null;
  /**
   * Where it is published.
   */
  book: Book | null;
  /**
   * Whether it is a Warhammer Legends unit.
   */
  legends: boolean | null;
  /**
   * Its stat lines.
   */
  models: Model[] | null;
  /**
   * Ranged weapons, then melee weapons.
   */
  weapons: Weapon[] | null;
  /**
   * By kind, then in printed order.
   */
  abilities: Ability[] | null;
  /**
   * Which models it holds.
   */
  composition: CompositionLine[] | null;
  /**
   * Which stat line each model of the composition has.
   */
  stat_line_links?: StatLineLink[] | null;
  /**
   * What they carry by default.
   */
  loadouts: Loadout[] | null;
  /**
   * Other text in the composition section.
   */
  composition_notes: string | null;
  /**
   * Its wargear options.
   */
  options: Option[] | null;
  /**
   * Text among the options that belongs to no one of them.
   */
  option_notes: string | null;
  /**
   * The drones that it has or may take.
   */
  drones?: Drone[] | null;
  /**
   * Its prices.
   */
  points: Price[] | null;
  /**
   * Every keyword of any of its models, in capitals.
   */
  keywords: string[] | null;
  /**
   * Which model has which; `[]` if all share all.
   */
  model_keywords: ModelKeywords[] | null;
  /**
   * Those of `keywords` that it has only in some detachments. Only pages tell.
   */
  conditional_keywords: string[] | null;
  /**
   * Its faction keywords, in capitals. An ally lacks its host's.
   */
  faction_keywords: string[] | null;
  /**
   * Its DAMAGED section.
   */
  damaged: Damaged | null;
  /**
   * Its TRANSPORT section.
   */
  transport: Transport | null;
  /**
   * Its LEADER or SUPPORT section.
   */
  leader: Leader | null;
  /**
   * The units that can lead it.
   */
  led_by: Link[] | null;
  /**
   * The units that can support it.
   */
  supported_by: Link[] | null;
  /**
   * The stratagems that Wahapedia lists for it.
   */
  stratagems: string[] | null;
  /**
   * The enhancements that Wahapedia lists for it.
   */
  enhancements: string[] | null;
  /**
   * The detachment rules that Wahapedia lists for it.
   */
  detachment_rules: string[] | null;
  /**
   * It comes from another faction, and joins this one's armies without gaining its keyword.
   */
  ally?: boolean | null;
  /**
   * The keyword of its Space Marines chapter.
   */
  chapter?: string | null;
  /**
   * False if one of its abilities forbids it enhancements.
   */
  enhanceable?: boolean | null;
  /**
   * Keywords of which it gains one, by the player's choice.
   */
  optional_keywords?: string[] | null;
  /**
   * What its text says about mustering an army. Null outside a built dataset.
   */
  army_restrictions?: Restriction[] | null;
}
/**
 * The publication that a card comes from.
 */
export interface Book {
  /**
   * Its title.
   */
  name: string;
  /**
   * Codex, Faction Pack, Battletome and so on.
   */
  kind: string | null;
  /**
   * The errata version.
   */
  version: string | null;
}
/**
 * One stat line.
 */
export interface Model {
  /**
   * The model's name; null if the card has one stat line.
   */
  name: string | null;
  /**
   * M, in inches.
   */
  move: Value;
  /**
   * T.
   */
  toughness: Value;
  /**
   * Sv.
   */
  save: Value;
  /**
   * W.
   */
  wounds: Value;
  /**
   * Ld.
   */
  leadership: Value;
  /**
   * OC.
   */
  objective_control: Value;
  /**
   * Null if the source shows none.
   */
  invulnerable_save: Value | null;
  /**
   * The note that limits or changes that save.
   */
  invulnerable_save_condition: string | null;
  /**
   * As printed: `32mm`, `60 x 35mm`, `Use model`.
   */
  base_size: string | null;
  /**
   * A remark on the base size.
   */
  base_size_note: string | null;
  /**
   * The note as data; null if the save has no note.
   */
  invulnerable_against?: ConditionalSave | null;
}
/**
 * The invulnerable save that a model has against each kind of attack.
 */
export interface ConditionalSave {
  /**
   * Null if it has none against ranged attacks.
   */
  ranged: Value | null;
  /**
   * Null if it has none against melee attacks.
   */
  melee: Value | null;
  /**
   * Null unless Psychic attacks have a save of their own.
   */
  psychic: Value | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
}
/**
 * An ability on a datasheet.
 */
export interface Ability {
  /**
   * As printed, with its parameter. Null if a dump lost the heading.
   */
  name: string | null;
  /**
   * `core` and `faction` name a shared rule. `weapon` explains a weapon's ability. `selectable` is one of a list that another ability picks from. `special` is a section with its own heading, such as ORDERS.
   */
  kind: "core" | "faction" | "unit" | "wargear" | "weapon" | "selectable" | "special";
  /**
   * The rules text; null for a shared rule.
   */
  text: string | null;
  /**
   * Without parameter or tags: `Feel No Pain`.
   */
  base_name: string | null;
  /**
   * A core or faction ability's parameter.
   */
  value: Value | null;
  /**
   * What stands in brackets after the name: `Aura`, `Psychic`.
   */
  tags: string[];
  /**
   * The heading of the list that a `selectable` ability stands in.
   */
  section: string | null;
  /**
   * The shared rule, if the dataset holds it.
   */
  rule: string | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: Effect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
}
/**
 * One line of a unit's composition.
 */
export interface CompositionLine {
  /**
   * The line as printed.
   */
  text: string;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * Lines with one number go together; a unit uses one number. From 1.
   */
  alternative: number;
  /**
   * The models that the line names.
   */
  models: ModelCount[];
  /**
   * A cap that the line puts on the whole unit.
   */
  unit_maximum: number | null;
}
/**
 * How many of one model a unit holds.
 */
export interface ModelCount {
  /**
   * The model's name, as the unit's composition first prints it.
   */
  name: string;
  /**
   * The fewest.
   */
  minimum: number;
  /**
   * The most.
   */
  maximum: number;
  /**
   * What is printed with the name: characters' names, or sections.
   */
  detail: string | null;
  /**
   * Keywords printed after the name, such as EPIC HERO.
   */
  keywords: string[];
  /**
   * What a footnote demands for more of them.
   */
  prerequisite?: Prerequisite | null;
}
/**
 * Other models that a unit must hold before it can hold so many of one model.
 */
export interface Prerequisite {
  /**
   * From this many of the model.
   */
  count: number;
  /**
   * The other model, as the composition names it.
   */
  model: string;
  /**
   * The fewest of those.
   */
  minimum: number;
}
/**
 * Which stat line one model of the composition has.
 */
export interface StatLineLink {
  /**
   * As the composition names it.
   */
  model: string;
  /**
   * Its place in the unit's `models`, from 0.
   */
  stat_line: number | null;
  /**
   * `unparsed`, with no `stat_line`, if the names do not settle it.
   */
  status: "parsed" | "partial" | "unparsed";
}
/**
 * What a model carries by default.
 */
export interface Loadout {
  /**
   * The sentence as printed; null only in a dataset built without text.
   */
  text: string | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * Names from the composition; `[]` means any model of the unit.
   */
  models: string[] | null;
  /**
   * How many of them; null means every one, or every other one.
   */
  count: number | null;
  /**
   * It is for models that an earlier sentence did not arm.
   */
  others: boolean;
  /**
   * What each carries.
   */
  items: Item[];
  /**
   * `count` applies for every so many models in the unit.
   */
  per_models?: number | null;
  /**
   * It applies only to a unit of at least this size.
   */
  unit_minimum?: number | null;
  /**
   * It applies only to a unit of at most this size.
   */
  unit_maximum?: number | null;
  /**
   * The items come on top of what another sentence gives these models.
   */
  additional?: boolean | null;
  /**
   * It is for models that an ability adds in battle, which the composition lacks.
   */
  in_battle?: boolean | null;
}
/**
 * So many of one weapon or piece of wargear.
 */
export interface Item {
  /**
   * The name of the unit's weapon or wargear; as written, if `kind` is null.
   */
  name: string;
  /**
   * How many. Null where a model's own are meant and no number is given.
   */
  count: number | null;
  /**
   * Found in the unit's `weapons`; among its `abilities`; a drone, which its army's rules define; or null if not found.
   */
  kind: ("weapon" | "wargear" | "army") | null;
  /**
   * What the sentence calls it, where that is not its name and `name` was inferred.
   */
  inferred_from?: string | null;
}
/**
 * A wargear option.
 */
export interface Option {
  /**
   * As printed, with its list and footnotes; null only in a dataset without text.
   */
  text: string | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * It must be taken.
   */
  required: boolean;
  /**
   * Whether models or the unit take it.
   */
  holder: ("model" | "unit") | null;
  /**
   * Who may: names from the composition; `[]` is any.
   */
  models: string[] | null;
  /**
   * It is for other models than took the option before it.
   */
  others: boolean;
  /**
   * How many models may.
   */
  limit: Limit | null;
  /**
   * What the model gives up; empty if it only gains.
   */
  replaces: Item[];
  /**
   * It gives up one entry of `replaces`, not all.
   */
  replaces_one_of: boolean;
  /**
   * How often one model may do so; null means once for each copy of the item concerned.
   */
  times: number | null;
  /**
   * What it may gain.
   */
  choices: Choice[];
  /**
   * The fewest choices picked when the option is taken.
   */
  picks_minimum: number;
  /**
   * The most.
   */
  picks_maximum: number;
  /**
   * Whether picking one choice twice is forbidden; null if the text does not say.
   */
  no_duplicates: boolean | null;
  /**
   * Conditions and footnote limits on the whole option.
   */
  conditions: Condition[];
}
/**
 * How many models may take an option.
 */
export interface Limit {
  /**
   * `all`: every model takes it, or none does.
   */
  kind: "one" | "up_to" | "any" | "all";
  /**
   * The most models, for `one` and `up_to`.
   */
  count: number | null;
  /**
   * `count` applies for every so many models in the unit.
   */
  per_models: number | null;
  /**
   * The models that count towards `per_models`; `[]` is all.
   */
  counted: string[];
}
/**
 * One entry of an option's list.
 */
export interface Choice {
  /**
   * What is gained, all together.
   */
  items: Item[];
  /**
   * How many of the option's picks it uses up.
   */
  picks: number;
  /**
   * The counts are maxima: fewer may be taken.
   */
  up_to: boolean;
  /**
   * Footnotes and brackets on this entry alone.
   */
  conditions: Condition[];
  /**
   * What is given up for this entry alone, besides the option's `replaces`.
   */
  replaces?: Item[] | null;
  /**
   * `parsed` if this entry can be relied on, even where another one leaves a doubt.
   */
  status?: ("parsed" | "partial" | "unparsed") | null;
}
/**
 * Something that must hold for an option to be taken, or that follows from taking it.
 */
export interface Condition {
  /**
   * The words as printed; null only in a dataset built without text.
   */
  text: string | null;
  /**
   * What the words mean (see the data model page); null if they were not understood.
   */
  kind:
    | (
        | "equipped"
        | "not_equipped"
        | "unit_size"
        | "per_item"
        | "cannot_replace"
        | "not_together"
        | "max_per_model"
        | "max_per_unit"
        | "max_ranged_weapons"
        | "pistol_pairing"
        | "one_option"
        | "remark"
      )
    | null;
  /**
   * The items that it is about; none means each of the choices.
   */
  items: Item[];
  /**
   * `unit_size`: the fewest models.
   */
  minimum: number | null;
  /**
   * `unit_size`: the most models. `max_…`: the cap.
   */
  maximum: number | null;
  /**
   * The cap applies for every so many models in the unit.
   */
  per_models: number | null;
  /**
   * A unit of this size has `raised_maximum` instead.
   */
  unless_models: number | null;
  /**
   * The cap at `unless_models`.
   */
  raised_maximum: number | null;
}
/**
 * A drone that a loadout or option names. It is wargear, not a model.
 */
export interface Drone {
  /**
   * As the item is named.
   */
  name: string;
  /**
   * `parsed` if its rules were found and each weapon in them; else `partial`.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * The faction's rule that defines it; null if an ability does, or none.
   */
  rule: string | null;
  /**
   * What it equips its bearer with; null if that is unknown.
   */
  weapons: Weapon[] | null;
}
/**
 * A points cost.
 */
export interface Price {
  /**
   * What is bought, as printed.
   */
  text: string;
  /**
   * `unit`: the whole unit. `extra`: a model added to it. `wargear`: each copy of an item.
   */
  kind: "unit" | "extra" | "wargear";
  /**
   * The unit's size; the smallest, if a range is printed.
   */
  models: number | null;
  /**
   * The largest size, if a range is printed.
   */
  models_maximum: number | null;
  /**
   * Points.
   */
  cost: number;
  /**
   * The copies that it applies to; null means all.
   */
  copies: Copies | null;
  /**
   * The unit's weapon or wargear that it is for, by name.
   */
  wargear: string | null;
  /**
   * When it applies, such as `Assigned Agent`.
   */
  condition: string | null;
  /**
   * The models that make up this size, where printed.
   */
  composition: string | null;
  /**
   * True if its source gives another cost for the same thing, which is listed too; otherwise null.
   */
  disputed?: boolean | null;
  /**
   * `composition` as data; for an `extra`, the model that is added.
   */
  model_counts?: PricedModels[] | null;
  /**
   * `condition` as data: true in another faction's army, false in its own; null if the price is for both.
   */
  allied?: boolean | null;
  /**
   * `partial` if a model, item or condition that it names is not known.
   */
  status?: ("parsed" | "partial" | "unparsed") | null;
}
/**
 * Which copies of a unit in one army a price is for.
 */
export interface Copies {
  /**
   * From this copy, counting from 1.
   */
  first: number;
  /**
   * To this one; null means all later ones.
   */
  last: number | null;
}
/**
 * How many of one model a price is for.
 */
export interface PricedModels {
  /**
   * As the composition names it; as printed, if the price is `partial`.
   */
  name: string;
  /**
   * The fewest.
   */
  minimum: number;
  /**
   * The most.
   */
  maximum: number;
}
/**
 * Keywords that the card gives to some models by name.
 */
export interface ModelKeywords {
  /**
   * The label as printed: `ALL MODELS`, or a model's name.
   */
  model: string;
  /**
   * Its keywords.
   */
  keywords: string[];
}
/**
 * The bracket in which a model is weakened.
 */
export interface Damaged {
  /**
   * From this many wounds remaining.
   */
  minimum: number | null;
  /**
   * To this many.
   */
  maximum: number | null;
  /**
   * The rules text; null where the core ability Damaged gives the bracket.
   */
  text: string | null;
}
/**
 * What a unit can carry.
 */
export interface Transport {
  /**
   * The capacity first stated. The text says who fits and what changes it.
   */
  capacity: number | null;
  /**
   * The rules text.
   */
  text: string | null;
  /**
   * The models that `capacity` is for. It is `partial` if the text has a second capacity or an exception.
   */
  passengers?: KeywordTest | null;
  /**
   * Those that take more room. The list is whole if `passengers` is `parsed`.
   */
  bulky?: Bulk[] | null;
}
/**
 * Models that count as several in a transport.
 */
export interface Bulk {
  /**
   * The model has one of these.
   */
  keywords: string[];
  /**
   * How many models it counts as.
   */
  space: number;
}
/**
 * The units that this one can join.
 */
export interface Leader {
  /**
   * How it joins them.
   */
  role: "leader" | "support";
  /**
   * By name.
   */
  units: Link[] | null;
  /**
   * Further rules printed with the list.
   */
  text: string | null;
}
/**
 * A mention of another unit.
 */
export interface Link {
  /**
   * The name as the source prints it.
   */
  name: string;
  /**
   * The unit's id; null if the dataset does not hold it.
   */
  id: string | null;
  /**
   * Its address on Wahapedia.
   */
  url: string | null;
}
/**
 * One Age of Sigmar input, unmerged, core and faction records together.
 */
export interface AosDocument {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * The game and edition.
   */
  game: "aos-4e";
  /**
   * Null in `core.json`.
   */
  faction: Faction | null;
  /**
   * Core rules and abilities of no unit, by id.
   */
  rules: AosRule[];
  /**
   * Enhancements, by id.
   */
  enhancements: AosEnhancement[];
  /**
   * Battle formations, Armies of Renown and Spearheads, by id.
   */
  formations: Formation[];
  /**
   * Lores, by id.
   */
  lores: Lore[];
  /**
   * Regiments of Renown, by id; all in `core.json`.
   */
  regiments: Regiment[];
  /**
   * Text that lost its name or place, by id.
   */
  fragments: AosFragment[];
  /**
   * Questions, answers and errata, by id.
   */
  faqs?: Faq[] | null;
  /**
   * The path as given, with `#n` for one of several documents in a file.
   */
  source: string;
  /**
   * The address that the page, or its record in a crawl, states.
   */
  address?: string | null;
  /**
   * The date of the export or of the crawl's record, or else the one in `sources.toml`.
   */
  date?: string | null;
  /**
   * What reading this document found.
   */
  diagnostics: Diagnostic[];
  /**
   * Warscrolls, by id.
   */
  units: WarscrollEntry[];
}
/**
 * A core rule, or an ability that belongs to no unit.
 */
export interface AosRule {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * When it is used.
   */
  timing: AosTiming | null;
  /**
   * Its casting value, chanting value or cost.
   */
  cost: AbilityCost | null;
  /**
   * The Used By text.
   */
  used_by: string | null;
  /**
   * The Declare text.
   */
  declare: string | null;
  /**
   * The Effect text.
   */
  effect: string | null;
  /**
   * Its keywords, in capitals.
   */
  keywords: string[] | null;
  /**
   * Where it comes from.
   */
  kind: "core" | "battle-trait" | "formation" | "lore" | "other";
  /**
   * Its section number in the core rules.
   */
  number: string | null;
  /**
   * Printed only to illustrate the rules; it cannot be used.
   */
  example: boolean;
  /**
   * The formation, Army of Renown or Spearhead that it belongs to.
   */
  formation: string | null;
  /**
   * The lore that it belongs to.
   */
  lore: string | null;
  /**
   * The rules text; for an ability, its Used By, Declare and Effect texts.
   */
  text: string | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: AosEffect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
}
/**
 * An ability's timing bar.
 */
export interface AosTiming {
  /**
   * As printed; null for a reaction in a dataset built without text.
   */
  text: string | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * How it comes into play.
   */
  kind: ("passive" | "reaction" | "activated") | null;
  /**
   * Whose turn; null where turns play no part.
   */
  turn: ("your" | "opponent" | "either") | null;
  /**
   * The phase; empty for passives and most reactions.
   */
  phases: (
    | "deployment"
    | "start_of_round"
    | "start_of_turn"
    | "hero"
    | "movement"
    | "shooting"
    | "charge"
    | "combat"
    | "end_of_turn"
    | "end_of_round"
  )[];
  /**
   * The one battle round that it names.
   */
  battle_round: number | null;
  /**
   * What a reaction answers, as printed.
   */
  trigger: string | null;
  /**
   * Its usage limit.
   */
  limit: UsageLimit | null;
}
/**
 * How often an ability can be used.
 */
export interface UsageLimit {
  /**
   * So many times.
   */
  count: number;
  /**
   * In this span.
   */
  per: "phase" | "turn" | "battle_round" | "battle";
  /**
   * Counted across the army, not for each unit.
   */
  army: boolean;
}
/**
 * The number in an ability's corner.
 */
export interface AbilityCost {
  /**
   * `spell` (casting value), `prayer` (chanting value), `command` or another.
   */
  kind: string | null;
  /**
   * The number, as printed.
   */
  value: Value;
}
/**
 * One thing that an Age of Sigmar ability does.
 */
export interface AosEffect {
  /**
   * What it does. `ward` is also Feel No Pain.
   */
  kind:
    | "reroll"
    | "roll-modifier"
    | "characteristic"
    | "weapon-ability"
    | "core-ability"
    | "invulnerable-save"
    | "ward"
    | "critical"
    | "mortal-wounds";
  /**
   * `parsed`: it can be applied from its fields alone. `partial`: a condition is kept as words.
   */
  status: "parsed" | "partial";
  /**
   * The roll that is re-rolled, modified or critical.
   */
  roll:
    | (
        | "hit"
        | "wound"
        | "save"
        | "damage"
        | "attacks"
        | "ward"
        | "advance"
        | "run"
        | "charge"
        | "battle-shock"
        | "leadership"
        | "hazardous"
        | "desperate-escape"
        | "casting"
        | "chanting"
        | "unbinding"
        | "banishment"
      )
    | null;
  /**
   * Rolls of 1, a single roll, or any of them.
   */
  reroll: ("ones" | "one" | "any") | null;
  /**
   * The characteristic that changes.
   */
  characteristic:
    | (
        | "move"
        | "toughness"
        | "save"
        | "wounds"
        | "leadership"
        | "objective_control"
        | "health"
        | "control"
        | "control_score"
        | "power_level"
        | "range"
        | "attacks"
        | "ballistic_skill"
        | "weapon_skill"
        | "strength"
        | "armour_penetration"
        | "rend"
        | "damage"
      )
    | null;
  /**
   * How it changes. What is subtracted is added, with a negative `value`.
   */
  change: ("add" | "improve" | "worsen" | "set") | null;
  /**
   * The amount, save or threshold, or a core ability's parameter.
   */
  value: Value | null;
  /**
   * The core ability that is granted, without its parameter.
   */
  core_ability: string | null;
  /**
   * Whom it concerns: this `model`, its `unit`, the `bearer`, a stratagem's `target`, your `general`, or a `friendly` or `enemy` unit. Null if only the words tell.
   */
  who: ("model" | "unit" | "bearer" | "target" | "general" | "friendly" | "enemy") | null;
  /**
   * Which of those units or models; null for all.
   */
  keywords: KeywordTest | null;
  /**
   * Null if it is not about their attacks.
   */
  attacks: ("made" | "received") | null;
  /**
   * Null for both kinds.
   */
  attack_kind: ("melee" | "ranged") | null;
  /**
   * The unit's weapons that it is limited to; null for all.
   */
  weapons: string[] | null;
  /**
   * Until the end of this, or the start of the next. Null if unstated.
   */
  duration:
    | (
        | "attacks"
        | "phase"
        | "turn"
        | "battle-round"
        | "battle"
        | "your-next-turn"
        | "your-next-command-phase"
        | "other"
      )
    | null;
  /**
   * All of them must hold.
   */
  conditions: EffectCondition[];
  /**
   * Where its sentence starts in `effect`, or else in `text`, in characters.
   */
  start: number;
  /**
   * Where that sentence ends.
   */
  end: number;
  /**
   * The weapon ability that is granted.
   */
  weapon_ability: AosWeaponAbility | null;
}
/**
 * An ability in a weapon's profile.
 */
export interface AosWeaponAbility {
  /**
   * As printed: `Anti-HERO (+1 Rend)`.
   */
  text: string;
  /**
   * Without its parameters: `Anti`, `Crit`, `Charge`.
   */
  name: string;
  /**
   * What Anti works against: `HERO`, `charge`.
   */
  target: string | null;
  /**
   * What stands in the brackets: `Mortal`, `+1 Rend`.
   */
  effect: string | null;
  /**
   * The number added, where the effect adds one.
   */
  bonus: number | null;
  /**
   * What it is added to: `rend`, `damage`.
   */
  characteristic: string | null;
  /**
   * The rule that defines it, if the dataset holds it.
   */
  rule: string | null;
}
/**
 * A heroic trait, artefact of power or other enhancement.
 */
export interface AosEnhancement {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * Heroic Traits, Artefacts of Power and so on.
   */
  category: string;
  /**
   * The list that it is picked from.
   */
  table: string | null;
  /**
   * The Army of Renown or Spearhead that it belongs to.
   */
  formation: string | null;
  /**
   * Points; null if none is printed.
   */
  cost: number | null;
  /**
   * The ability's Used By, Declare and Effect texts.
   */
  text: string | null;
  /**
   * The ability that it grants.
   */
  ability: AbilityText;
  /**
   * Who can take it, as printed above its list.
   */
  bearer: string | null;
  /**
   * `bearer` as data.
   */
  bearer_keywords: KeywordTest | null;
  /**
   * What its text says about mustering an army. Null outside a built dataset.
   */
  army_restrictions?: Restriction[] | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: AosEffect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
}
/**
 * The parts of an ability's box.
 */
export interface AbilityText {
  /**
   * When it is used.
   */
  timing: AosTiming | null;
  /**
   * Its casting value, chanting value or cost.
   */
  cost: AbilityCost | null;
  /**
   * The Used By text.
   */
  used_by: string | null;
  /**
   * The Declare text.
   */
  declare: string | null;
  /**
   * The Effect text.
   */
  effect: string | null;
  /**
   * Its keywords, in capitals.
   */
  keywords: string[] | null;
}
/**
 * A battle formation, an Army of Renown or a Spearhead.
 */
export interface Formation {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * Which of the three it is.
   */
  kind: "battle-formation" | "army-of-renown" | "spearhead";
  /**
   * Points; null if none is printed.
   */
  cost: number | null;
  /**
   * Rules that stand outside its abilities.
   */
  text: string | null;
}
/**
 * A list of spells, prayers or manifestations.
 */
export interface Lore {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * What it lists.
   */
  kind: "spell" | "prayer" | "manifestation";
  /**
   * The Army of Renown that it belongs to.
   */
  formation: string | null;
  /**
   * Points; null if none is printed.
   */
  cost: number | null;
  /**
   * Rules that stand outside its abilities.
   */
  text: string | null;
}
/**
 * A Regiment of Renown, stored once.
 */
export interface Regiment {
  /**
   * `game/faction/kind/[owner/]name`, made from the record's own facts.
   */
  id: string;
  /**
   * The name as printed.
   */
  name: string;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * Where it is published.
   */
  book: Book | null;
  /**
   * Points.
   */
  cost: number | null;
  /**
   * The ids of the factions that may take it.
   */
  factions: string[] | null;
  /**
   * What it is made of.
   */
  units: RegimentUnit[] | null;
  /**
   * Its own abilities.
   */
  abilities: AosAbility[] | null;
  /**
   * Further rules.
   */
  notes: string | null;
}
/**
 * One line of a Regiment of Renown's organisation.
 */
export interface RegimentUnit {
  /**
   * The unit as printed.
   */
  text: string;
  /**
   * The number printed with it.
   */
  count: number | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status?: ("parsed" | "partial" | "unparsed") | null;
  /**
   * The warscroll; null if the dataset does not hold it.
   */
  id?: string | null;
  /**
   * How many units the line stands for.
   */
  copies?: number | null;
  /**
   * How many models each of them has.
   */
  unit_size?: number | null;
}
/**
 * An ability on a warscroll.
 */
export interface AosAbility {
  /**
   * When it is used.
   */
  timing: AosTiming | null;
  /**
   * Its casting value, chanting value or cost.
   */
  cost: AbilityCost | null;
  /**
   * The Used By text.
   */
  used_by: string | null;
  /**
   * The Declare text.
   */
  declare: string | null;
  /**
   * The Effect text.
   */
  effect: string | null;
  /**
   * Its keywords, in capitals.
   */
  keywords: string[] | null;
  /**
   * In capitals. Null if a dump lost it.
   */
  name: string | null;
  /**
   * Always `unit`.
   */
  kind: "unit";
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * What it does, in printed order. Null where there is no text.
   */
  effects?: AosEffect[] | null;
  /**
   * Whether all of `effects` are `parsed` and the text says nothing more.
   */
  effects_cover_text?: boolean | null;
}
/**
 * Age of Sigmar rules text whose name, kind or owner the source lost.
 */
export interface AosFragment {
  /**
   * `game/faction/fragment/hash`, made from the name and text.
   */
  id: string;
  /**
   * What the text belongs to; null if nothing shows it.
   */
  kind: ("enhancement" | "rule" | "stratagem") | null;
  /**
   * The detachment named above the text.
   */
  detachment: string | null;
  /**
   * The rules text.
   */
  text: string | null;
  /**
   * The background text above it.
   */
  flavour: string | null;
  /**
   * The name above the text, if that was kept.
   */
  name?: string | null;
  /**
   * An enhancement's points, or a stratagem's command points.
   */
  cost?: number | null;
  /**
   * Its timing, cost and parts, if it is an ability.
   */
  ability?: AbilityText | null;
}
/**
 * A warscroll as one document gives it. Null is unknown; `[]` is none.
 */
export interface WarscrollEntry {
  /**
   * Null where the document does not name the unit.
   */
  id: string | null;
  /**
   * Null where the document does not name the unit.
   */
  name: string | null;
  /**
   * Background text with no effect on the game.
   */
  flavour: string | null;
  /**
   * The row's id in Wahapedia's export.
   */
  wahapedia_id: string | null;
  /**
   * The address on Wahapedia.
   */
  url: string | null;
  /**
   * Its text comes from a form that can drop words unseen.
   */
  lossy: boolean;
  /**
   * A newer, complete export lacks it: it may be withdrawn.
   */
  unlisted: boolean;
  /**
   * The game mode that this version is for; null for the ordinary one. `virtual`: the export keeps it out of the army list and does not say why.
   */
  mode: ("spearhead" | "path-to-glory" | "virtual") | null;
  /**
   * Its role in the export: Infantry Hero, Faction Terrain.
   */
  role: string | null;
  /**
   * Where it is published.
   */
  book: Book | null;
  /**
   * Whether it is a Warhammer Legends unit.
   */
  legends: boolean | null;
  /**
   * The day on which its notes say that it moves to Legends: `2026-06-01`. The site can be late to mark it.
   */
  legends_from?: string | null;
  /**
   * Its characteristics: one entry.
   */
  models: AosModel[] | null;
  /**
   * Ranged weapons, then melee weapons.
   */
  weapons: AosWeapon[] | null;
  /**
   * In printed order.
   */
  abilities: AosAbility[] | null;
  /**
   * How its models are armed and named.
   */
  description: string | null;
  /**
   * The options in `description` as data. Null outside a built dataset.
   */
  weapon_options?: WeaponOption[] | null;
  /**
   * How many models it has.
   */
  unit_size: number | null;
  /**
   * Its price; `[]` if it has none.
   */
  points: Price[] | null;
  /**
   * Its bases.
   */
  base_sizes: BaseSize[] | null;
  /**
   * Whether it can be reinforced.
   */
  reinforceable: boolean | null;
  /**
   * Who may join a hero's regiment; null for other units.
   */
  regiment_options: string[] | null;
  /**
   * `regiment_options` as data. Null outside a built dataset.
   */
  regiment_slots?: RegimentSlot[] | null;
  /**
   * The titles under which a hero can join another's regiment, in capitals. Null outside a built dataset.
   */
  joins_as?: string[] | null;
  /**
   * The heroes whose regiments its notes name as open to it. Null outside a built dataset.
   */
  joins_heroes?: string[] | null;
  /**
   * The battle profile's notes.
   */
  notes: string | null;
  /**
   * The card's first keyword line.
   */
  keywords: string[] | null;
  /**
   * The card's second keyword line.
   */
  faction_keywords: string[] | null;
  /**
   * What its text says about mustering an army. Null outside a built dataset.
   */
  army_restrictions?: Restriction[] | null;
}
/**
 * A warscroll's characteristics.
 */
export interface AosModel {
  /**
   * Move, in inches.
   */
  move: Value;
  /**
   * Health.
   */
  health: Value;
  /**
   * Save.
   */
  save: Value;
  /**
   * Control; null for a manifestation.
   */
  control: Value | null;
  /**
   * A manifestation's banishment value.
   */
  banishment: Value | null;
  /**
   * Its ward save.
   */
  ward: Value | null;
  /**
   * Relentless discipline points, where the card prints them.
   */
  discipline: Value | null;
}
/**
 * A weapon.
 */
export interface AosWeapon {
  /**
   * Without its abilities.
   */
  name: string;
  /**
   * The table that it stands in.
   */
  kind: "ranged" | "melee";
  /**
   * Its characteristics.
   *
   * @minItems 1
   */
  profiles: [AosProfile, ...AosProfile[]];
  /**
   * Whether BATTLE DAMAGED weakens it. Dumps do not tell.
   */
  battle_damage: boolean | null;
}
/**
 * One line of a weapon table.
 */
export interface AosProfile {
  /**
   * Always null: a warscroll's weapons have one profile.
   */
  name: string | null;
  /**
   * In inches; null for a melee weapon.
   */
  range: Value | null;
  /**
   * Atk.
   */
  attacks: Value;
  /**
   * Hit.
   */
  hit: Value;
  /**
   * Wnd.
   */
  wound: Value;
  /**
   * Rnd: `-` or a positive number.
   */
  rend: Value;
  /**
   * Dmg.
   */
  damage: Value;
  /**
   * In printed order.
   */
  abilities: AosWeaponAbility[];
}
/**
 * A sentence that arms some of a unit's models otherwise than the rest, or offers a choice.
 */
export interface WeaponOption {
  /**
   * As printed, with its list; null only in a dataset without text.
   */
  text: string | null;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * Whether it must be taken.
   */
  required: boolean | null;
  /**
   * How many models take it, at most; null means each one.
   */
  models: number | null;
  /**
   * `models` applies for every so many in the unit.
   */
  per_models: number | null;
  /**
   * True if it is for the champion; false if the champion is barred from it.
   */
  champion: boolean | null;
  /**
   * The weapons that a model gives up.
   */
  replaces: string[];
  /**
   * The model gains one of these.
   */
  choices: WeaponChoice[];
}
/**
 * One way to take a weapon option.
 */
export interface WeaponChoice {
  /**
   * What is gained: the unit's weapons, or wargear that its abilities name.
   */
  items: string[];
}
/**
 * The base of one model.
 */
export interface BaseSize {
  /**
   * Null if all models share it.
   */
  model: string | null;
  /**
   * As printed.
   */
  size: string;
}
/**
 * One of a hero's regiment options.
 */
export interface RegimentSlot {
  /**
   * As printed: `0-1 Fen Elder`, `Any INFANTRY`.
   */
  text: string;
  /**
   * `parsed`: every word is accounted for. `partial`: the structure lacks something. `unparsed`: use the text.
   */
  status: "parsed" | "partial" | "unparsed";
  /**
   * The fewest such units in the regiment.
   */
  minimum: number | null;
  /**
   * The most; null for any number.
   */
  maximum: number | null;
  /**
   * Which units fit. Try it on a unit's name, both keyword lines and `joins_as` together.
   */
  keywords: KeywordTest | null;
}
/**
 * An input that could not be used.
 */
export interface RefusedDocument {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * The path as given, with `#n` for one of several documents in a file.
   */
  source: string;
  /**
   * The address that the page, or its record in a crawl, states.
   */
  address?: string | null;
  /**
   * The date of the export or of the crawl's record, or else the one in `sources.toml`.
   */
  date?: string | null;
  /**
   * What reading this document found.
   */
  diagnostics: Diagnostic[];
  /**
   * Unknown.
   */
  game: null;
  /**
   * Unknown.
   */
  faction: null;
  /**
   * Empty.
   *
   * @maxItems 0
   */
  units: [];
  /**
   * Empty.
   *
   * @maxItems 0
   */
  rules: [];
  /**
   * Empty.
   *
   * @maxItems 0
   */
  enhancements: [];
}
