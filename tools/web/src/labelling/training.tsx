// What the model is doing in the background.
import "./training.css";

import { useEffect, useState } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { countOf } from "../design/format.ts";

export const isBusy = ({ state }: Api["Training"]) => state !== "idle" && state !== "failed";

/** Follows work that `known` shows under way. It then stops asking, so that idle sessions end. */
export function useTraining(known: Api["Training"]): Api["Training"] {
  const [polled, setPolled] = useState<{ since: Api["Training"]; training: Api["Training"] }>();
  const training = polled?.since === known ? polled.training : known;
  useEffect(() => {
    if (!isBusy(training)) return;
    const timer = setTimeout(() => {
      // A lost server is reported by the next thing that the user does.
      void bodyOf(api.GET("/api/training"))
        .catch(() => training)
        .then((latest) => setPolled({ since: known, training: latest }));
    }, 1000);
    return () => clearTimeout(timer);
  }, [known, polled]);
  return training;
}

function describe({ state, model, labels }: Api["Training"]): string {
  const idle = model ? `Learnt from ${countOf(labels, "label")}` : "Suggesting by built-in rules";
  return {
    idle,
    starting: "Getting ready to learn",
    training: "Learning from new labels",
    applying: "Applying the model",
    failed: "Training failed; labels are safe",
  }[state];
}

export function TrainingState({ training: known }: { training: Api["Training"] }) {
  const training = useTraining(known);
  return (
    <span class="training soft" data-state={isBusy(training) ? "busy" : training.state}>
      {describe(training)}
    </span>
  );
}
