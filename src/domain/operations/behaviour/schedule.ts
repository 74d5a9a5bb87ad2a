// When a job runs.
import { invalidInput } from "../inputs";

const UNITS = {
  ms: ["millisecond", 1],
  s: ["second", 1000],
  m: ["minute", 60_000],
  h: ["hour", 3_600_000],
  d: ["day", 86_400_000],
} as const;

/** A timer that is set for more milliseconds than this fires at once. */
const LONGEST_INTERVAL = 2 ** 31 - 1;

export interface Duration {
  amount: number;
  /** As dayjs names it. */
  unit: string;
  milliseconds: number;
}

export function parseDuration(input: string, written: string): Duration {
  const [, digits, symbol] = /^([1-9]\d{0,8}) ?(ms|s|m|h|d)$/.exec(written) ?? [];
  if (!digits) throw invalidInput(`"${input}" is a whole number with a unit, such as 30s, 10m, 2h or 7d.`);
  const [unit, size] = UNITS[symbol as keyof typeof UNITS];
  return { amount: Number(digits), unit, milliseconds: Number(digits) * size };
}

export function intervalCode(written: string): string {
  const { milliseconds } = parseDuration("interval", written);
  if (milliseconds > LONGEST_INTERVAL) throw invalidInput("An interval is at most 24 days.", 'Use "cron".');
  return milliseconds < 10_000 ? String(milliseconds) : String(milliseconds).replace(/\B(?=(\d{3})+$)/g, "_");
}

const CRON_FIELDS = [
  { name: "minute", least: 0, most: 59, words: "" },
  { name: "hour", least: 0, most: 23, words: "" },
  { name: "day", least: 1, most: 31, words: "" },
  { name: "month", least: 1, most: 12, words: "jan feb mar apr may jun jul aug sep oct nov dec" },
  { name: "weekday", least: 0, most: 7, words: "sun mon tue wed thu fri sat" },
];

/** The expression with single spaces. A wrong one would only fail when the server starts. */
export function checkedCron(written: string): string {
  const parts = written.split(/\s+/);
  if (parts.length !== CRON_FIELDS.length)
    throw invalidInput('"cron" has five fields: minute, hour, day, month and weekday, as in "0 3 * * *".');
  for (const [at, { name, least, most, words }] of CRON_FIELDS.entries()) {
    const numberOf = (word: string): number =>
      /^\d+$/.test(word) ? Number(word) : words.split(" ").indexOf(word.toLowerCase()) + least;
    const isValid = (item: string): boolean => {
      const [match, from, to = from] = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/[1-9]\d*)?$/.exec(item) ?? [];
      if (from === undefined || to === undefined) return match !== undefined;
      return least <= numberOf(from) && numberOf(from) <= numberOf(to) && numberOf(to) <= most;
    };
    if (!parts[at]?.split(",").every(isValid))
      throw invalidInput(`"${parts[at]}" is not a cron ${name}, which runs from ${least} to ${most}.`);
  }
  return parts.join(" ");
}
