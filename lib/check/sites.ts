// Gives each code of a page its text, going by what its neighbours show of the page's habits.
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { sum } from "../stats/summary.ts";
import type { Mention } from "../text/codes.ts";
import type { Page } from "../text/page.ts";
import type { Span } from "../text/traced.ts";
import { createPartners, type Partner } from "./cells.ts";
import {
  findCopy,
  findOtherText,
  type Habits,
  hasStatementOn,
  type Site,
  slotOf,
} from "./given_text.ts";
import { type GivenText, judge, type Side } from "./judge.ts";
import type { Likeness } from "./likeness.ts";
import { DISTANCE, passagesIn, statementsIn } from "./passages.ts";
import { offeredFor } from "./prose.ts";
import { createSections } from "./sections.ts";

/** The codes whose layout a code is taken to share, by their distance from it. */
const NEIGHBOURS = [-3, -2, -1, 1, 2, 3];

/** Copies are found first, since they show where this document puts its statements. */
export function textsOf(
  page: Page,
  mentions: readonly Mention[],
  key: AnswerKey,
  likeness: Likeness,
): Map<Mention, GivenText | undefined> {
  const written = mentions.filter(({ range }) => !range);
  const sites = sitesOf(page, written, key);
  const copies = sites.map((site) => findCopy(page, site, likeness));
  const lastCopy = { after: -1, before: -1 };
  const votesFor = (side: Side): number =>
    sum(sites.map((site, at) => {
      const copy = copies[at];
      if (copy && !copy.isTied) return copy.side === side ? 3 : 0;
      return Number(copy?.side === side) + 2 * Number(hasStatementOn(side, page, site));
    }));
  let sections: Habits["sectionAt"] | undefined;
  let usualSide: Side | undefined;
  // The neighbours of the code being read that have a copy, and each learning's last copy.
  let neighbours: number[] = [];
  const quoted = new Map<Learning | undefined, number>();
  const slotAt = (at: number): string => copies[at]!.slot ?? slotOf(page, sites[at]!, copies[at]!);
  const habits: Habits = {
    sectionAt: (at) => (sections ??= createSections(page))(at),
    side: () => usualSide ??= votesFor("before") > votesFor("after") ? "before" : "after",
    hasCopySince: (start, side) => lastCopy[side] >= start,
    isUsualSlot: (slot, since) =>
      neighbours.some((at) => copies[at]!.start >= since && slotAt(at) === slot),
    slotQuotedIn: (learning) => quoted.has(learning) ? slotAt(quoted.get(learning)!) : undefined,
  };
  // A copy halfway between two codes counts on the side where this document usually puts its texts.
  copies.forEach((copy, at) => {
    const neighbour = copies[copy?.side === "after" ? at + 1 : at - 1];
    if (copy?.isTied && !neighbour && copy.side !== habits.side()) copies[at] = undefined;
  });
  return new Map(sites.map((site, at) => {
    // The next code's copy counts too, for a list whose first text is the wrong one.
    for (const copy of copies.slice(at, at + 2)) if (copy) lastCopy[copy.side] = copy.start;
    const copy = copies[at];
    if (copies[at - 1]) quoted.set(sites[at - 1]!.learning, at - 1);
    if (copy && (copy.distance < DISTANCE.words || site.isListed)) {
      return [written[at]!, withFullStop(page, copy)];
    }
    neighbours = NEIGHBOURS.map((step) => at + step).filter((near) => copies[near]);
    let other = findOtherText(page, site, likeness, habits);
    if ((!other || other.kind === "doubt") && !site.isListed && !quoted.has(site.learning)) {
      const { before, after } = site.gaps;
      const offered = offeredFor(page, site, { start: before.start, end: after.end });
      const told = offered && judge(page, offered, site, likeness);
      if (told && (!other || told.kind !== "doubt")) other = told;
    }
    const isTaken = copies.slice(Math.max(0, at - 1), at + 2).some((one) =>
      one && other && one.start < other.end && other.start < one.end &&
      one.distance <= other.distance
    );
    const isNearer = other && !isTaken &&
      (!copy || other.distance === DISTANCE.attached && other.kind !== "doubt");
    return [written[at]!, isNearer ? other : copy && withFullStop(page, copy)];
  }));
}

function withFullStop({ text }: Page, copy: GivenText): GivenText {
  const closing = /^[)”]{0,2}\./.exec(text.slice(copy.end, copy.end + 3))?.[0] ?? "";
  const opened = text.slice(copy.start, copy.end);
  const isOwn = closing === "." || /[(“][^)”]*$/.test(opened);
  return isOwn ? { ...copy, end: copy.end + closing.length } : copy;
}

/** What may stand between two codes of a list. */
const LINK = /^[^a-z0-9]*(?:(?:e|ou|a|ao|ate|e [ao])[^a-z0-9]+)?$/;

function sitesOf(page: Page, mentions: readonly Mention[], key: AnswerKey): Site[] {
  const { text, folded, grid } = page;
  const cells = mentions.map(({ start }) => grid.cellAt(start));
  const partnersOf = createPartners(page, new Set(cells));
  const gaps = [...mentions, undefined].map((mention, at) => ({
    start: mentions[at - 1]?.end ?? 0,
    end: mention?.start ?? folded.length,
  }));
  const links = gaps.map(({ start, end }, at) => {
    const isNext = at > 0 && at < mentions.length && cells[at] === cells[at - 1] &&
      end - start < 16;
    return isNext && LINK.test(folded.slice(start, end)) ? text.slice(start, end) : undefined;
  });
  const runStarts: number[] = [];
  const runEnds: number[] = [];
  mentions.forEach((_, at) => runStarts[at] = links[at] === undefined ? at : runStarts[at - 1]!);
  for (let at = mentions.length - 1; at >= 0; at--) {
    runEnds[at] = links[at + 1] === undefined ? at + 1 : runEnds[at + 1]!;
  }
  // The same code twice, as in a record's id and code, is no list.
  const joins = (at: number, overLines: boolean): boolean =>
    links[at] !== undefined && /[\n\v]/.test(links[at]) === overLines &&
    mentions[at - 1]?.code !== mentions[at]?.code;
  let inCell = { first: 0, partners: (_: number): Partner[] => [] };
  return mentions.map(({ start, end, code }, at) => {
    const cell = cells[at];
    if (cell !== cells[at - 1]) {
      let count = 1;
      while (cell && cells[at + count] === cell) count++;
      const shares = (cell ? partnersOf(cell) : []).map((one) => sharesOf(page, one, count));
      inCell = { first: at, partners: (index) => shares.map((share) => share(index)) };
    }
    const bounds = cell ?? { start: 0, end: folded.length };
    const within = (gap: Span): Span => (
      {
        start: Math.max(gap.start, bounds.start),
        end: Math.min(gap.end, Math.max(end, bounds.end)),
      }
    );
    return {
      start,
      end,
      learning: key.get(code),
      bounds,
      partners: inCell.partners(at - inCell.first),
      gaps: { before: within(gaps[at]!), after: within(gaps[at + 1]!) },
      runGaps: { before: within(gaps[runStarts[at]!]!), after: within(gaps[runEnds[at]!]!) },
      isListed: joins(at, false) || joins(at + 1, false),
      isStacked: joins(at, true) || joins(at + 1, true),
    };
  });
}

/** The codes of one cell take a partner's texts in turn, if it has one for each. Else they share it. */
function sharesOf(page: Page, partner: Partner, count: number): (index: number) => Partner {
  if (count === 1) return () => partner;
  const passages = passagesIn(page, partner);
  const texts = passages.length < count
    ? passages.flatMap((one) => statementsIn(page, one))
    : passages;
  const standing = partner.standing === "named" ? "named" : "possible";
  return (index) =>
    texts.length === count
      ? { ...partner, start: texts[index]!.start, end: texts[index]!.end }
      : { ...partner, standing };
}
