import { getBoardInfo } from "../lib/api.ts";
import { useLoad } from "../lib/hooks.ts";

export function Terms() {
  const { value: info } = useLoad(getBoardInfo);
  if (!info) return null;
  return (
    <>
      Results are published under {info.dataLicence}.{info.contact && ` To ask for a takedown: ${info.contact}`}
    </>
  );
}
