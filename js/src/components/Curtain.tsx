// Asks for the screen to be passed over. Until it is lifted, the kernel sends nobody's secrets.
import { capital } from "../protocol/scene";
import type { Session } from "../state/session";
import { Button } from "./Button";

export function Curtain({ session, side }: { session: Session; side: string }) {
  return (
    <section
      class="bm-curtain"
      data-side={side}
      data-whole={!session.scene.turn}
      aria-label="The curtain"
    >
      <div>
        <strong>Pass the screen to {capital(side)}</strong>
        <p>Everyone else, look away.</p>
        <Button onPress={() => session.command({ type: "lift" })}>I am {capital(side)}</Button>
      </div>
    </section>
  );
}
