import { signal, useSignal, useSignalEffect } from "@preact/signals";

import { isDamaged, lessonLink, saveLesson, screen } from "./address";
import { DataScreen } from "./data/screen";
import { choices } from "./data/state";
import { compiled } from "./engine/engine";
import { LettersScreen } from "./letters/screen";
import { Button, Segments } from "./parts/controls";
import { Logo } from "./parts/icons";
import { PointsScreen } from "./points/screen";
import { chosenLanguage, language, words } from "./words";

const isUnsupported = signal(false);
compiled.catch(() => (isUnsupported.value = true));

export function App() {
  const t = words();
  const lastLesson = useSignal<"points" | "letters">("points");
  useSignalEffect(() => {
    if (screen.value !== "data") lastLesson.value = screen.value;
    document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
  });
  const isData = screen.value === "data";
  const other = language.value === "zh" ? "en" : "zh";
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <Logo />
          <span>shallownet</span>
        </span>
        <nav class="tabs" aria-label={t.screens}>
          <button aria-current={isData && "page"} onClick={() => (screen.value = "data")}>
            {t.yourData}
          </button>
          <button
            aria-current={!isData && "page"}
            onClick={() => (screen.value = lastLesson.value)}
          >
            {t.classroom}
          </button>
        </nav>
        <button class="quiet" lang={other} onClick={() => (chosenLanguage.value = other)}>
          {other === "zh" ? "中文" : "English"}
        </button>
      </header>
      <main>
        {isUnsupported.value && (
          <p class="problem" role="alert">
            {t.unsupported}
          </p>
        )}
        {/* It stays while it is hidden, so that a visit to the classroom loses nothing. */}
        <div hidden={!isData}>
          <DataScreen />
        </div>
        {screen.value !== "data" && <LessonBar lesson={screen.value} />}
        {screen.value === "points" && <PointsScreen />}
        {screen.value === "letters" && <LettersScreen />}
      </main>
      <footer>
        shallownet {choices.result.value?.version} · {t.privacy}
      </footer>
    </>
  );
}

function LessonBar({ lesson }: { lesson: "points" | "letters" }) {
  const t = words();
  const link = useSignal<{ text: string; isCopied: boolean } | null>(null);
  const share = async () => {
    const text = lessonLink();
    try {
      await navigator.clipboard.writeText(text);
      link.value = { text, isCopied: true };
    } catch {
      link.value = { text, isCopied: false };
    }
  };
  return (
    <>
      <div class="lesson-bar">
        <h1 class="unseen">{t.classroom}</h1>
        <Segments
          label={t.lesson}
          value={lesson}
          options={[
            ["points", t.points.title],
            ["letters", t.letters.title],
          ]}
          onChange={(value) => (screen.value = value)}
        />
        <span class="row">
          <Button icon="link" onClick={() => void share()}>
            {t.copyLink}
          </Button>
          <Button icon="download" onClick={saveLesson}>
            {t.saveLesson}
          </Button>
        </span>
      </div>
      {link.value && (
        <div class="notice link" role="status">
          <label>
            {link.value.isCopied ? t.linkCopied : t.linkToCopy}
            <input readOnly value={link.value.text} onFocus={(e) => e.currentTarget.select()} />
          </label>
          <Button icon="close" label={t.close} quiet onClick={() => (link.value = null)} />
        </div>
      )}
      {isDamaged.value && (
        <p class="problem" role="alert">
          {t.damagedLesson}
        </p>
      )}
    </>
  );
}
