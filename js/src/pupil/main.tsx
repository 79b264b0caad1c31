// The entry point of a pupil's page, which sends a name, a guess and real rolls to a dice lab.
import type { AnyModel } from "@anywidget/types";
import { Button } from "../components/Button";
import { ConnectionNotice, NameForm, Remembered } from "../guest/page";
import { randomKey, SocketModel } from "../guest/socketModel";
import { type OnReply, ResendingLink } from "../lab/resendingLink";
import { Notice, TextEntry } from "../lab/TextEntry";
import { mount } from "../mount";
import type { JoinCommand, PupilEntryCommand, PupilView, TakeBackCommand } from "../protocol/scene";
import { followSystemTheme } from "../theme";

type Entry = Pick<PupilEntryCommand, "type" | "typed"> | Pick<TakeBackCommand, "type">;

class Pupil {
  readonly model = new SocketModel<{ _view?: PupilView }>({});
  readonly sender: ResendingLink<(Entry & { about: string }) | JoinCommand>;
  readonly name = new Remembered("pupil's name");
  /** It stays true while the page connects again, so that nothing typed is lost. */
  hasJoined = false;
  refusal = "";
  private readonly browser = new Remembered("pupil's key");

  constructor(readonly redraw: () => void) {
    this.browser.value ||= randomKey();
    this.sender = new ResendingLink(this.model as unknown as AnyModel, redraw);
    this.model.on("change:_view", redraw);
    this.model.on("connection", () => {
      if (this.model.connection === "open" && this.name.value) this.join(this.name.value);
      redraw();
    });
  }

  join(name: string) {
    this.sender.link.send({ type: "join", name, browser: this.browser.value }, (reply) => {
      if (!reply.accepted && !reply.refusal) return; // It was lost with the connection.
      this.refusal = reply.refusal ?? "";
      this.hasJoined = !this.refusal;
      if (this.hasJoined) this.name.value = name;
      this.redraw();
    });
  }

  changeName() {
    this.hasJoined = false;
    this.redraw();
  }

  send(entry: Entry, onReply?: OnReply) {
    this.refusal = "";
    this.sender.send({ ...entry, about: this.model.get("_view")?.id ?? "" }, (refusal) => {
      if (onReply) onReply(refusal);
      else this.refusal ||= refusal;
      this.redraw();
    });
    this.redraw();
  }
}

function Entries({ pupil, view }: { pupil: Pupil; view: PupilView }) {
  const { waiting } = pupil.sender;
  const each = view.isAttack ? "the number of hits in" : "the outcome of";
  return (
    <>
      <div class="bm-row">
        <b>{pupil.name.value}</b>
        <Button onPress={() => pupil.changeName()}>Change name</Button>
      </div>
      <fieldset>
        <legend>{view.question}</legend>
        <div class="bm-actions">
          <TextEntry
            label="Your guess: a percentage, a decimal or a fraction"
            example="40%, 0.4 or 2/5"
            button="Guess"
            onEnter={(typed, onReply) => pupil.send({ type: "guess", typed }, onReply)}
          />
        </div>
        <p role="status">{view.guess && `Your guess is ${view.guess}.`}</p>
      </fieldset>
      <fieldset>
        <legend>Roll the dice, and tap {each} each roll</legend>
        <div class="bm-actions bm-outcomes">
          {view.outcomes.map((typed) => (
            <Button repeats key={typed} onPress={() => pupil.send({ type: "rolls", typed })}>
              {typed}
            </Button>
          ))}
        </div>
        <div class="bm-actions">
          <TextEntry
            label="Several rolls"
            example={`Or type several: ${[1, 0, 2].map((at) => view.outcomes.at(at % view.outcomes.length)).join(" ")}`}
            button="Add"
            onEnter={(typed, onReply) => pupil.send({ type: "rolls", typed }, onReply)}
          />
        </div>
        <div class="bm-row">
          <p role="status" data-count={view.count}>
            <b>{view.count === 1 ? "1 roll counted" : `${view.count} rolls counted`}</b>
            {waiting > 0 && pupil.sender.link.status === "waiting" && `, and ${waiting} to send`}
          </p>
          <Button disabled={!view.count} onPress={() => pupil.send({ type: "take back" })}>
            Take back one
          </Button>
        </div>
        <p>
          {view.count > view.rolls.length && "… "}
          {view.rolls.join(" ")}
        </p>
      </fieldset>
    </>
  );
}

followSystemTheme();
mount(document.getElementById("page") as HTMLElement, ".bm-pupil", (redraw) => {
  const pupil = new Pupil(redraw);
  return {
    draw: (dark) => {
      const view = pupil.model.get("_view");
      return (
        <section class={dark ? "bm-root bm-pupil bm-dark" : "bm-root bm-pupil"} tabIndex={-1}>
          <h1>Dice lab</h1>
          {view && pupil.hasJoined ? (
            <Entries pupil={pupil} view={view} />
          ) : (
            <NameForm
              name={pupil.name.value}
              example=""
              button="Join"
              onEnter={(name) => pupil.join(name)}
            />
          )}
          <Notice text={pupil.refusal} />
          <ConnectionNotice connection={pupil.model.connection} />
        </section>
      );
    },
    close: () => {},
  };
});
