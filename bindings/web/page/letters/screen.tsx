import { shuffle } from "d3-array";

import { Button, Card, Field, Segments, Select, Text } from "../parts/controls";
import { named, words } from "../words";
import { Recall, Recognition } from "./answers";
import { Easel, Picture } from "./grid";
import {
  BLANK,
  cue,
  EXAMPLES,
  HEIGHT,
  type Letter,
  letters,
  LONGEST_LABEL,
  MEMORIES,
  method,
  MOST_LETTERS,
  NETWORKS,
  selected,
  WIDTH,
} from "./lesson";

const FLIPS = 4;

export function LettersScreen() {
  const all = words();
  const t = all.letters;
  const isMemory = MEMORIES.includes(method.value);
  const options = isMemory
    ? MEMORIES.map((own) => [own, named(all.values, own)] as const)
    : Object.keys(NETWORKS).map((own) => [own, named(all.points.kinds, own)] as const);
  return (
    <div class="letters">
      <Alphabet />
      <Cue />
      <Card title={t.answer}>
        <Segments
          label={t.answer}
          value={isMemory ? "projection" : "perceptron"}
          options={[
            ["projection", t.store],
            ["perceptron", t.train],
          ]}
          onChange={(own) => (method.value = own)}
        />
        <Field label={isMemory ? all.points.rule : all.points.learner}>
          {(ties) => (
            <Select
              {...ties}
              value={method.value}
              options={options}
              onChange={(own) => (method.value = own)}
            />
          )}
        </Field>
        {isMemory ? <Recall /> : <Recognition />}
      </Card>
    </div>
  );
}

function Alphabet() {
  const t = words().letters;
  const [all, at] = [letters.value, selected.value];
  const letter = all[at];
  const set = (next: Letter[], chosen: number) => {
    letters.value = next;
    selected.value = Math.min(chosen, next.length - 1);
  };
  const change = (make: (own: Letter) => Letter) => {
    letters.value = letters.peek().map((own, index) => (index === at ? make(own) : own));
  };
  const unused = Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ").find((own) =>
    all.every(({ label }) => label !== own),
  );
  return (
    <Card title={t.draw}>
      <div class="gallery">
        {all.map(({ label, pixels }, index) => (
          <button
            key={index}
            aria-pressed={index === at}
            aria-label={t.letter(label)}
            onClick={() => (selected.value = index)}
          >
            <Picture pixels={pixels} />
            <span>{label || "?"}</span>
          </button>
        ))}
      </div>
      {letter && (
        <div class="workshop">
          <Easel
            label={t.drawing}
            pixels={letter.pixels}
            onPaint={(cell, ink) =>
              change((own) => ({ ...own, pixels: own.pixels.with(cell, ink) }))
            }
          />
          <div class="stack">
            <Field label={t.name}>
              {(ties) => (
                <Text
                  {...ties}
                  value={letter.label}
                  onChange={(label) =>
                    change((own) => ({ ...own, label: label.slice(0, LONGEST_LABEL) }))
                  }
                />
              )}
            </Field>
            <Button
              icon="plus"
              disabled={all.length >= MOST_LETTERS}
              onClick={() => set([...all, { label: unused ?? "", pixels: BLANK }], all.length)}
            >
              {t.add}
            </Button>
            <Button
              icon="minus"
              disabled={all.length <= 1}
              onClick={() => set(all.toSpliced(at, 1), at)}
            >
              {t.remove}
            </Button>
            <Button icon="back" disabled={all === EXAMPLES} onClick={() => set(EXAMPLES, 0)}>
              {t.restore}
            </Button>
          </div>
        </div>
      )}
    </Card>
  );
}

function Cue() {
  const t = words().letters;
  const letter = letters.value[selected.value];
  const addNoise = () => {
    const known = cue.peek().flatMap((own, at) => (own === null ? [] : [at]));
    const flipped = shuffle(known).slice(0, FLIPS);
    cue.value = cue.peek().map((own, at) => (flipped.includes(at) ? Number(!own) : own));
  };
  const hideHalf = () => {
    cue.value = cue.peek().map((own, at) => (at < WIDTH * Math.ceil(HEIGHT / 2) ? own : null));
  };
  return (
    <Card title={t.spoil}>
      <p class="hint">{t.spoilHint}</p>
      <div class="workshop">
        <Easel
          label={t.cue}
          pixels={cue.value}
          onPaint={(cell, ink) => (cue.value = cue.peek().with(cell, ink))}
        />
        <div class="stack">
          <Button onClick={() => (cue.value = letter?.pixels ?? BLANK)}>
            {t.copy(letter?.label ?? "")}
          </Button>
          <Button onClick={addNoise}>{t.flip(FLIPS)}</Button>
          <Button onClick={hideHalf}>{t.hide}</Button>
          <Button onClick={() => (cue.value = BLANK)}>{words().points.clear}</Button>
        </div>
      </div>
    </Card>
  );
}
