import { dictionaryOf } from "../akan/labels";
import { type Module, partPath } from "../akan/module";
import type { LabelEntry, Texts } from "../editing/dictionary-edits";
import type { Draft } from "../editing/draft";
import { contains } from "../editing/text-edit";
import { attempt, Failure } from "../failure";
import { suggest } from "../text/near-matches";
import { titleCase } from "../text/words";
import type { LabelInput } from "./input-spec";

const KOREAN = new Map(
  `active=활성 address=주소 amount=금액 approved=승인됨 author=작성자 canceled=취소됨 cancelled=취소됨 category=카테고리 code=코드 color=색상
  comment=댓글 completed=완료됨 content=내용 count=개수 date=날짜 description=설명 done=완료 draft=초안 dueAt=마감일 email=이메일
  endAt=종료일 file=파일 height=높이 image=이미지 inactive=비활성 memo=메모 message=메시지 name=이름 nickname=닉네임 note=메모
  order=주문 owner=소유자 password=비밀번호 pending=대기 phone=전화번호 price=가격 priority=우선순위 quantity=수량 rating=평점
  rejected=거절됨 review=리뷰 role=역할 size=크기 startAt=시작일 status=상태 stock=재고 summary=요약 tags=태그 title=제목 type=유형
  user=사용자 weight=무게 width=너비`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

function byLanguage(given: LabelInput | undefined, languages: readonly string[]): Map<string, string> {
  if (typeof given === "string") {
    // The command line's form would otherwise become the label itself.
    const language = languages.find((known) => given.startsWith(`${known}=`));
    if (language) {
      const meant = JSON.stringify({ [language]: given.slice(language.length + 1) });
      throw new Failure("workflow-input-invalid", `Texts by language go in an object, such as ${meant}.`);
    }
    const isKorean = /\p{Script=Hangul}/u.test(given) && languages.includes("ko");
    return new Map([[isKorean ? "ko" : (languages[0] ?? ""), given]]);
  }
  const unknown = Object.keys(given ?? {}).find((language) => !languages.includes(language));
  if (unknown === undefined) return new Map(Object.entries(given ?? {}));
  throw new Failure("workflow-input-invalid", `The dictionary has no language "${unknown}".`, {
    next: suggest(unknown, languages),
  });
}

/** What a module's dictionary calls its model, in those of `languages` that it has. */
export function titleOf({ project }: Draft, module: Module, languages: readonly string[]): LabelInput {
  const dictionary = attempt(() => dictionaryOf(project, module));
  const stage = dictionary instanceof Failure ? undefined : dictionary?.stages.find(({ name }) => name === "of");
  if (!stage || dictionary instanceof Failure) return {};
  const strings = (project.details(partPath(module, "dictionary"), "references") ?? []).filter(
    (reference) => reference.kind === "string" && contains(stage, reference),
  );
  const texts = strings.filter(({ item }) => item && item.list.start === strings[0]?.item?.list.start);
  const own = dictionary?.languages ?? [];
  if (texts.length !== own.length) return {};
  const pairs = own.map((language, at) => [language, texts[at]?.name ?? ""] as const);
  return Object.fromEntries(pairs.filter(([language, text]) => languages.includes(language) && text !== ""));
}

/** Makes dictionary entries, and keeps count of those for which English had to stand in. */
export class Labeller {
  private readonly untranslated = new Set<string>();

  constructor(private readonly languages: readonly string[]) {}

  entry(key: string, label?: LabelInput, description?: LabelInput): LabelEntry {
    const described = byLanguage(description, this.languages);
    const [fallback] = described.values();
    return {
      key,
      label: this.texts(key, label),
      description: fallback === undefined ? undefined : (language) => described.get(language) ?? fallback,
    };
  }

  texts(key: string, label?: LabelInput): Texts {
    const given = byLanguage(label, this.languages);
    return (language) => {
      const text = given.get(language) ?? (language === "ko" ? KOREAN.get(key) : undefined);
      if (text === undefined && language !== "en" && !/\p{Script=Hangul}/u.test(key)) this.untranslated.add(key);
      return text ?? given.get("en") ?? titleCase(key);
    };
  }

  report(draft: Draft, path: string): void {
    if (this.untranslated.size === 0) return;
    draft.warn(
      "workflow-label-untranslated",
      `English stands in for a missing translation of: ${[...this.untranslated].join(", ")}.`,
      path,
    );
  }
}
