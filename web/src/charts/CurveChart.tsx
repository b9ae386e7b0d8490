import { scaleLinear } from "d3-scale";
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { isScore, metricName, metricValue } from "@/format/metrics";
import { Swatch } from "./Legend";
import { strokeOf } from "./palette";

/** `min` and `max` are over seeds. */
interface Point {
  step: number;
  mean: number;
  min?: number;
  max?: number;
}

interface Series {
  name: string;
  points: Point[];
}

interface Step {
  step: number;
  /** By series. */
  points: (Point | undefined)[];
}

function stepsOf(series: Series[]): Step[] {
  const steps = new Map<number, Step>();
  series.forEach(({ points }, index) => {
    for (const point of points) {
      const step = steps.get(point.step) ?? { step: point.step, points: [] };
      step.points[index] = point;
      steps.set(point.step, step);
    }
  });
  return [...steps.values()].sort((a, b) => a.step - b.step);
}

function bandOf({ mean, min = mean, max = mean }: Point) {
  return [min, max];
}

/** An axis that is no longer than its values need, with round ticks. */
function fitted(values: number[]) {
  const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), least);
  return { domain: [least, most], ticks: scaleLinear([least, most], [0, 1]).ticks(5) };
}

/** All with as many decimals as their spacing needs, unless that would be too long. */
function tickFormat([first = 0, second]: number[], unit: number) {
  const spacing = second === undefined ? 0 : (second - first) * unit;
  const decimals = Math.max(Math.ceil(-Math.log10(spacing) - 1e-6), 0);
  return (tick: number) => {
    const fixed = (tick * unit).toFixed(Math.min(decimals, 9));
    return fixed.length <= 6 ? fixed : (tick * unit).toPrecision(3).replace("+", "");
  };
}

const axis = {
  stroke: "var(--edge)",
  tick: { fill: "var(--muted)", fontSize: 11 },
  tickLine: false,
};

export function CurveChart({ series, metric }: { series: Series[]; metric: string }) {
  const steps = stepsOf(series);
  const across = fitted(steps.map(({ step }) => step));
  const upright = fitted(series.flatMap(({ points }) => points.flatMap(bandOf)));
  const format = tickFormat(upright.ticks, isScore(metric) ? 100 : 1);
  return (
    <ComposedChart
      responsive
      className="curve-chart"
      data={steps}
      title={`${metricName(metric)}, by epoch`}
      margin={{ top: 8, right: 10 }}
    >
      <CartesianGrid syncWithTicks vertical={false} stroke="var(--line)" />
      <XAxis
        {...axis}
        dataKey="step"
        type="number"
        domain={across.domain}
        ticks={across.ticks.filter(Number.isInteger)}
        height={22}
      />
      <YAxis
        {...axis}
        axisLine={false}
        width={48}
        {...upright}
        padding={{ top: 2, bottom: 8 }}
        tickFormatter={format}
      />
      {series.map((_, index) => (
        <Area
          key={index}
          dataKey={({ points: { [index]: point } }: Step) => point && bandOf(point)}
          stroke="none"
          fill={strokeOf(index).stroke}
          fillOpacity={0.14}
          activeDot={false}
          connectNulls
          isAnimationActive={false}
        />
      ))}
      {series.map(({ points }, index) => (
        <Line
          key={index}
          dataKey={(step: Step) => step.points[index]?.mean}
          {...strokeOf(index)}
          strokeWidth={1.75}
          dot={points.length === 1}
          activeDot={{ r: 3.5, stroke: "var(--surface)" }}
          connectNulls
          isAnimationActive={false}
        />
      ))}
      <Tooltip
        cursor={{ stroke: "var(--edge)" }}
        isAnimationActive={false}
        content={({ label }) => (
          <Readout
            step={steps.find(({ step }) => step === label)}
            series={series}
            metric={metric}
          />
        )}
      />
    </ComposedChart>
  );
}

function Readout({ step, series, metric }: { step?: Step; series: Series[]; metric: string }) {
  return (
    <div className="readout" role="status">
      <strong>Epoch {step?.step}</strong>
      {step?.points.map((point, index) => (
        <div key={index} className="row tight">
          <Swatch series={index} />
          <span className="name">{series[index]?.name}</span>
          <span className="push">{metricValue(metric, point?.mean)}</span>
        </div>
      ))}
    </div>
  );
}
