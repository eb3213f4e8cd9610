import fruit from "../../../../examples/fruit.csv";
import penguins from "../../../../examples/penguins.csv";
import reactor from "../../../../examples/reactor.csv";
import tank from "../../../../examples/tank.csv";
import { sourceOfText } from "./source";

export const EXAMPLES = {
  penguins: { ...sourceOfText("penguins.csv", penguins), settings: { targets: ["species"] } },
  reactor: sourceOfText("reactor.csv", reactor),
  fruit: sourceOfText("fruit.csv", fruit),
  tank: { ...sourceOfText("tank.csv", tank), settings: { dynamic: true } },
};
