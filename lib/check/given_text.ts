// Which text, if any, a document gives as each code's statement.
import type { AnswerKey, Learning } from "../curriculum/answer_key.ts";
import { sum } from "../stats/summary.ts";
import type { Mention } from "../text/codes.ts";
import type { Page } from "../text/page.ts";
import { candidatesFor, hasStatementOn, type Precedents } from "./candidates.ts";
import { type Copy, findCopy, withFullStop } from "./copies.ts";
import { type GivenText, judge } from "./judge.ts";
import { type Side, type Site, sitesOf, slotOf } from "./sites.ts";
import type { Likeness } from "./likeness.ts";
import { DISTANCE } from "./passages.ts";
import { offeredFor } from "./prose.ts";
import { createSections, type Section } from "./sections.ts";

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
  const copies = sites.map((site) => findCopy(site, likeness));
  // Where every code has its statement beside it, neither of these is needed.
  let sections: ((at: number) => Section) | undefined;
  let side: Side | undefined;
  const sectionAt = (at: number): Section => (sections ??= createSections(page))(at);
  const usualSide = (): Side => side ??= commonerSide(sites, copies);
  const slotAt = (at: number): string => copies[at]!.slot ??= slotOf(sites[at]!, copies[at]!);

  // A copy halfway between two codes counts on the side where this document usually puts its texts.
  copies.forEach((copy, at) => {
    const neighbour = copies[copy?.side === "after" ? at + 1 : at - 1];
    if (copy?.isTied && !neighbour && copy.side !== usualSide()) copies[at] = undefined;
  });

  const texts = new Map<Mention, GivenText | undefined>();
  const lastCopyStart = { after: -1, before: -1 };
  const lastQuotedAt = new Map<Learning | undefined, number>();
  sites.forEach((site, at) => {
    const copy = copies[at];
    // The next code's copy counts too, for a list whose first text is the wrong one.
    for (const one of [copy, copies[at + 1]]) if (one) lastCopyStart[one.side] = one.start;
    const quotedAt = lastQuotedAt.get(site.learning);
    if (copy) lastQuotedAt.set(site.learning, at);

    const isSettled = copy && (copy.distance < DISTANCE.words || site.isListed);
    const other = isSettled ? undefined : findOtherText(site, likeness, {
      sectionAt,
      usualSide,
      lastCopyStart,
      slotsSince: (start) =>
        NEIGHBOURS.flatMap((step) =>
          (copies[at + step]?.start ?? -1) >= start ? slotAt(at + step) : []
        ),
      quotedIn: quotedAt === undefined ? undefined : slotAt(quotedAt),
    });
    const isOther = other && ![copies[at - 1], copy, copies[at + 1]].some((one) =>
      takes(one, other)
    ) &&
      (!copy || other.distance === DISTANCE.attached && other.kind !== "doubt");
    texts.set(written[at]!, isOther ? other : copy && withFullStop(page, copy));
  });
  return texts;
}

/** Whether a copy covers some of a text, and is as near to its own code. */
function takes(copy: Copy | undefined, text: GivenText): boolean {
  return !!copy && copy.start < text.end && text.start < copy.end && copy.distance <= text.distance;
}

/** The side of their codes on which a document's statements stand most often. */
function commonerSide(sites: Site[], copies: (Copy | undefined)[]): Side {
  const votesFor = (side: Side): number =>
    sum(sites.map((site, at) => {
      const copy = copies[at];
      if (copy && !copy.isTied) return copy.side === side ? 3 : 0;
      return Number(copy?.side === side) + 2 * Number(hasStatementOn(side, site));
    }));
  return votesFor("before") > votesFor("after") ? "before" : "after";
}

/** The text that stands for a code's statement without being a copy: by layout, or else in prose. */
function findOtherText(
  site: Site,
  likeness: Likeness,
  precedents: Precedents,
): GivenText | undefined {
  const read = candidatesFor(site, precedents)
    .flatMap((candidate) => judge(candidate, site, likeness) ?? []);
  // In one row, a statement counts for more than another cell that starts with a verb.
  const reach = Math.max(read[0]?.distance ?? 0, DISTANCE.words);
  const firm = read.find(({ kind, distance }) => /own|other/.test(kind) && distance <= reach) ??
    read.find(({ kind }) => kind !== "doubt");
  if (firm) return firm;

  const [doubt] = read;
  if (site.isListed || precedents.quotedIn !== undefined) return doubt;
  const offered = offeredFor(site);
  const told = offered && judge(offered, site, likeness);
  return told?.kind === "doubt" ? doubt ?? told : told ?? doubt;
}
