import { Select } from "../components/Fields.tsx";
import { DependenceChart, DependenceTables } from "./Dependence.tsx";
import { EffectChart, HarnessTable } from "./Effects.tsx";
import { HeatMap } from "./HeatMap.tsx";
import { WithAnalyses } from "./WithAnalyses.tsx";

export const MatrixPage = () => (
  <WithAnalyses
    fields={(bound) => (
      <Select label="Cells" name="show" none="Score" options={[["lift", "Gain over basic"]]} {...bound} />
    )}
  >
    {(analysed) => (
      <>
        <HeatMap {...analysed} />
        <div class="halves">
          <EffectChart {...analysed.analyses} />
          <DependenceChart {...analysed.analyses} />
        </div>
        <HarnessTable {...analysed.analyses} />
        <DependenceTables {...analysed.analyses} />
      </>
    )}
  </WithAnalyses>
);
