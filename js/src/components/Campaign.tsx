// A campaign's score in the side panel, and its standings dialog.
import { useRef } from "preact/hooks";
import type { Campaign } from "../protocol/scene";
import type { Session } from "../state/session";
import { sideName } from "../text";
import { Button } from "./Button";
import { Modal } from "./Modal";

interface Props {
  session: Session;
  campaign: Campaign;
}

/** Null while the battle's last attack is being animated, so that the score does not give it away. */
const visibleCampaign = ({ session, campaign }: Props) =>
  session.animation.isPlaying && session.live.over ? null : campaign;

function Points({ session, points }: { session: Session; points: Campaign["points"] }) {
  return (
    <span class="bm-points">
      {Object.entries(points).map(([side, number]) => (
        <span key={side} data-side={side}>
          <span class="bm-side-name">{sideName(session.sheet, side)}</span> {number}
        </span>
      ))}
    </span>
  );
}

export function Score(props: Props) {
  const shown = useRef(props.campaign);
  shown.current = visibleCampaign(props) ?? shown.current;
  const { battles, points } = shown.current;
  return (
    <Button
      className="bm-score"
      title="Standings"
      onPress={() => props.session.dialogs.show("standings")}
    >
      <span class="bm-battle-numbers">
        {battles.map(({ name, winner, result, current }, index) => (
          <i key={name} data-side={winner} data-done={Boolean(result)} data-current={current}>
            {index + 1}
          </i>
        ))}
      </span>
      <Points session={props.session} points={points} />
    </Button>
  );
}

/** "Next battle" in a campaign, and otherwise "New game". */
export function NextGameButton({ session, className }: { session: Session; className?: string }) {
  const { campaign } = session.live;
  if (campaign?.next && session.allows("next battle")) {
    const next = () => session.command({ type: "next battle" }, () => session.dialogs.show(null));
    return (
      <Button className={className} title={campaign.next} onPress={next}>
        Next battle
      </Button>
    );
  }
  return session.allows("restart") ? (
    <Button className={className} onPress={() => session.dialogs.show("new game")}>
      New game
    </Button>
  ) : null;
}

export function Standings({ session, campaign }: Props) {
  const { heading, winner, points, battles, elitesTitle, elites } = campaign;
  return (
    <Modal label="Standings">
      <div class="bm-row" data-side={winner}>
        <strong class="bm-heading">{heading}</strong>
        <Points session={session} points={points} />
      </div>
      <table class="bm-standings">
        <tbody>
          {battles.map(({ name, worth, winner, result, current }, index) => (
            <tr key={name} data-side={winner} data-current={current}>
              <th scope="row">
                {index + 1}. {name}
              </th>
              <td>{worth}</td>
              <td class="bm-result">{result || (current ? "In play" : "")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="bm-elites">
        <b>{elitesTitle}</b>
        {Object.entries(elites).map(([side, units]) => (
          <p key={side} data-side={side}>
            <b>{sideName(session.sheet, side)}:</b> {units}
          </p>
        ))}
      </div>
      {session.notice && <p class="bm-notice">{session.notice.text}</p>}
      <div class="bm-actions">
        <NextGameButton session={session} className="bm-primary" />
        <Button onPress={() => session.dialogs.show(null)}>Close</Button>
      </div>
    </Modal>
  );
}
