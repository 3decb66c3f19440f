import { Chart } from "chart.js/auto";
import { MatrixController, MatrixElement } from "chartjs-chart-matrix";

Chart.register(MatrixController, MatrixElement);

export { Chart };
export { BasicPlatform } from "chart.js";
export { Context as SvgContext } from "svgcanvas";
export { curveColours } from "./curve-colours.js";
export { plotPainter } from "./plot/paint.js";
