export { default as Chart } from "chart.js/auto";
