import { useLayoutEffect } from "preact/hooks";
import { Loaded } from "../components/Await.tsx";
import { getLeaderboard, NotFound } from "../lib/api.ts";
import { useLoad, useParams, useRepeat } from "../lib/hooks.ts";
import { Board } from "./Board.tsx";

const REFRESH_SECONDS = 60;

/** Takes the place of the built-in copy, if there is one, once the API has answered. */
export function LiveBoard() {
  const [params, setParams] = useParams();
  const loading = useLoad(() => getLeaderboard(params.suite), params.suite);
  const { value, error, reload } = loading;
  useRepeat(reload, REFRESH_SECONDS);

  const copy = document.getElementById("built-copy");
  const keepsCopy = copy !== null && !value && !(error instanceof NotFound);
  useLayoutEffect(() => {
    if (!keepsCopy) copy?.remove();
  }, [keepsCopy]);

  return (
    <>
      {error && (keepsCopy || value) && (
        <p class="notice" role="alert">
          <b>The board is not answering,</b> so this copy may be out of date.{" "}
          <button type="button" class="link" onClick={reload}>
            Try again
          </button>
        </p>
      )}
      {!keepsCopy && (
        <Loaded loading={loading} what="leaderboard">
          {(board) => <Board board={board} params={params} setParams={setParams} />}
        </Loaded>
      )}
    </>
  );
}
