import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { csvRow } from '../../../formats/csv.ts';
import type { Entry, Tally } from '../../arena/tally.ts';
import { PendingFile } from '../output.ts';
import { JSON_LINES, ResultFile } from './result-file.ts';

export const CSV = 'results.csv';

/** Makes Excel read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

/** After a crash, the old table may end earlier or later than the one that is made anew. Any other difference is a person's. */
function isEdited(oldPath: string, newPath: string): boolean {
  if (!existsSync(oldPath)) return false;
  const [old, fresh] = [readFileSync(oldPath, 'utf8'), readFileSync(newPath, 'utf8')];
  return (
    !fresh.startsWith(old) && !(old.startsWith(fresh) && /^\d+,/.test(old.trimEnd().split('\n').at(-1)!))
  );
}

/** An arena's results, a line for each match. The JSON lines are the record, and the CSV follows from them. */
export class ResultLog {
  private readonly jsonPath: string;
  private readonly csvPath: string;
  private json = '';
  private csv = '';

  constructor(
    folder: string,
    private readonly tally: Tally,
    private readonly setAside: (file: string) => void,
  ) {
    this.jsonPath = join(folder, JSON_LINES);
    this.csvPath = join(folder, CSV);
  }

  /** Feeds the tally the matches of earlier runs, and drops a last line that was only half written. */
  async *reopen(): AsyncGenerator<Entry, void> {
    const players = Array.from({ length: this.tally.schedule.plan.players }, (_, player) => player);
    const columns = players.flatMap((player) => [`bot${player}`, `score${player}`, `failure${player}`]);
    this.csv = BYTE_ORDER_MARK + csvRow(['match', 'seed', 'map', 'winner', 'outcome', 'turns', ...columns]);
    const csvFile = new PendingFile(this.csvPath, null);
    try {
      if (existsSync(this.jsonPath)) yield* this.rereadAll(csvFile.temporaryPath);
      this.flushCsv(csvFile.temporaryPath);
      if (isEdited(this.csvPath, csvFile.temporaryPath)) this.setAside(CSV);
      csvFile.commit();
    } finally {
      csvFile.discard();
    }
  }

  add(entry: Entry): void {
    const { match, seed, map, seats, winner, outcome, turns, scores, ranks, failures, hash } = entry;
    const bots = seats.map((bot) => this.tally.names[bot]);
    this.json += `${JSON.stringify({ match, seed, map: map?.title, bots, winner, outcome, turns, scores, ranks: seats.length > 2 ? ranks : undefined, failures, hash })}\n`;
    this.addRow(entry);
  }

  flush(): void {
    appendFileSync(this.jsonPath, this.json);
    this.json = '';
    this.flushCsv(this.csvPath);
  }

  private flushCsv(path: string): void {
    appendFileSync(path, this.csv);
    this.csv = '';
  }

  private async *rereadAll(csvPath: string): AsyncGenerator<Entry, void> {
    const { tally } = this;
    const file = new ResultFile(this.jsonPath);
    for await (const rows of file) {
      for (const row of rows) {
        if (tally.isDone || row.scores.length !== tally.schedule.plan.players) throw file.misfit(row);
        const entry = tally.add(row);
        this.addRow(entry);
        yield entry;
      }
      this.flushCsv(csvPath);
    }
    truncateSync(this.jsonPath, file.wholeBytes);
  }

  private addRow({ match, seed, map, seats, winner, outcome, turns, scores, failures }: Entry): void {
    const bots = seats.map((bot) => this.tally.names[bot]);
    const players = bots.flatMap((name, player) => [name, scores[player], failures[player]?.reason]);
    const winnerName = winner === null ? null : bots[winner];
    this.csv += csvRow([match, seed && BigInt(seed), map?.title, winnerName, outcome, turns, ...players]);
  }
}
