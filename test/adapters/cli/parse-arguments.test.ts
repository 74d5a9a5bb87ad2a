import { Cli, Command, Option } from "clipanion";
import { parseArguments } from "../../../src/adapters/cli/parse-arguments";

class Water extends Command {
  static override paths = [["water"]];
  plants = Option.Rest();
  bed = Option.String("-b,--bed", { required: true });
  litres = Option.String("-l,--litres", "1");
  warm = Option.Boolean("-w,--warm", false);
  mist = Option.Boolean("-m,--mist", true);
  async execute() {}
}

function outcome(parse: () => object) {
  try {
    const { plants, bed, litres, warm, mist } = parse() as Water;
    return { plants, bed, litres, warm, mist };
  } catch {
    return "refused";
  }
}

test("flags that are not named keep their defaults", () => {
  const parsed = outcome(() => parseArguments(Water, ["water", "fern", "-b", "east"], {}));
  expect(parsed).toEqual({ plants: ["fern"], bed: "east", litres: "1", warm: false, mist: true });
});

test("every three words are read as clipanion reads them when it knows all flags", () => {
  const words = ["fern", "--", "-b", "--bed=east", "-l", "--litres=2", "-wm", "-wx", "--no-mist", "--warm=1", "--war"];
  const whole = Cli.from([Water]);
  for (const args of words.flatMap((a) => words.flatMap((b) => words.map((c) => ["water", a, b, c]))))
    expect([args, outcome(() => parseArguments(Water, args, {}))]).toEqual([args, outcome(() => whole.process(args))]);
});
