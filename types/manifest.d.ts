// Generated from schemas/manifest.schema.json by `make types`. Do not edit.

/**
 * The dataset's table of contents.
 */
export interface Manifest {
  /**
   * The version of the dataset format.
   */
  format: 1;
  /**
   * The credit to keep with the data.
   */
  attribution: string;
  /**
   * The release of warsheet that built it.
   */
  built_by?: string | null;
  /**
   * False if built with `--no-text`.
   */
  text: boolean;
  /**
   * Every other file of the dataset, by path.
   */
  files: FileEntry[];
  /**
   * What it was built from, by source.
   */
  inputs: InputEntry[];
}
/**
 * A file that the build wrote.
 */
export interface FileEntry {
  /**
   * Relative to the manifest, with forward slashes.
   */
  path: string;
  /**
   * Of its bytes.
   */
  sha256: string;
  /**
   * How many records each of its lists holds; empty if it has none.
   */
  counts: {
    [k: string]: number;
  };
}
/**
 * A document that the build read. Copies with the same content are listed once.
 */
export interface InputEntry {
  /**
   * Its path below the input folder, with `#n` for one of several in a file.
   */
  source: string;
  /**
   * Of its bytes; for an export, of its tables' hashes.
   */
  sha256: string;
  /**
   * What it was read as.
   */
  form: "page" | "export" | "dump";
  /**
   * Its game.
   */
  game: "wh40k-10e" | "wh40k-11e" | "aos-4e";
  /**
   * The id of its faction, if it has one.
   */
  faction: string | null;
  /**
   * The date of the export or of the crawl's record, or else the one in `sources.toml`.
   */
  date: string | null;
  /**
   * For a dump, the file that tells what became of each line.
   */
  lines: string | null;
  /**
   * The address that the page, or its record in a crawl, states.
   */
  address?: string | null;
  /**
   * The other inputs with the same content, by source.
   */
  copies?: string[] | null;
}
