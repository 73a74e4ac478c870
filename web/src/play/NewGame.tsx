import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { upTo } from "../board/geometry";
import { Card, RuleSelect, Segments, Select, SizeSelect } from "../controls";
import { OPENING_RULES, PLAYED_RULES, type Rule } from "../engine/types";
import { attempt } from "../notices";
import { t } from "../words";
import { setup, SIDES, startGame, type Setup } from "./state";

export function NewGame(): VNode {
  const [next, setNext] = useState<Setup>(setup.value);
  const change = (part: Partial<Setup>): void => setNext({ ...next, ...part });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(
      startGame(next).then(() => scrollTo({ top: 0 })),
      t.refused,
    );
  };
  return (
    <Card title={t.newGame}>
      <form onSubmit={submit}>
        <Segments
          label={t.youPlay}
          value={next.side}
          options={SIDES}
          name={(side) => t.sides[side]}
          onChange={(side) => change({ side })}
        />
        <div class="fields">
          <RuleSelect options={PLAYED_RULES} value={next.rule} onChange={(rule: Rule) => change({ rule })} />
          {next.rule !== "connect6" && (
            <>
              <SizeSelect value={next.size} onChange={(size) => change({ size })} />
              <Select
                label={t.openingRule}
                value={next.openingRule}
                options={["none", ...OPENING_RULES]}
                name={(rule) => t.openingRules[rule]}
                onChange={(openingRule) => change({ openingRule })}
              />
            </>
          )}
          {next.side !== "both" && (
            <Select
              label={t.level}
              value={String(next.level)}
              options={upTo(10).map((index) => String(index + 1))}
              name={(level) => t.levelName(Number(level))}
              onChange={(level) => change({ level: Number(level) })}
            />
          )}
        </div>
        <button class="primary">{t.start}</button>
      </form>
    </Card>
  );
}
