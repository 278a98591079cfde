// Draws one window of the cosine matrix on a canvas, and says which cell lies under a point.
const HEAT = [0, 1, 2, 3, 4].map((stop) => `--heat-${stop}`);
const LABEL_WIDTH = 112;
const SMALLEST_LABEL = 11; // pixels to a row
const SMALLEST_FRAME = 10; // pixels; a smaller one would hide what it frames

export class HeatMap {
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
  }

  // A canvas cannot read light-dark(), so the browser resolves each colour on the element first.
  colour(variable) {
    this.canvas.style.color = `var(${variable})`;
    return getComputedStyle(this.canvas).color;
  }

  ramp() {
    const strip = new OffscreenCanvas(256, 1).getContext("2d");
    const gradient = strip.createLinearGradient(0, 0, 256, 0);
    HEAT.forEach((stop, number) => gradient.addColorStop(number / (HEAT.length - 1), this.colour(stop)));
    strip.fillStyle = gradient;
    strip.fillRect(0, 0, 256, 1);
    return new Uint32Array(strip.getImageData(0, 0, 256, 1).data.buffer);
  }

  // Call again when the size or the colour scheme changes.
  show(view) {
    this.view = view;
    this.side = this.canvas.clientWidth;
    this.canvas.width = this.canvas.height = Math.round(this.side * devicePixelRatio);
    const labelWidth = Math.min(LABEL_WIDTH, this.side / 4);
    this.margin = view.step === 1 && (this.side - labelWidth) / view.size >= SMALLEST_LABEL ? labelWidth : 0;
    this.unit = (this.side - this.margin) / (view.cells.length * view.step); // pixels to a submission
    this.inks = Object.fromEntries(["text", "muted", "line", "frame"].map((ink) => [ink, this.colour(`--${ink}`)]));

    const ramp = this.ramp();
    const pixels = Uint32Array.from(view.cells.flat(), (cosine) => ramp[Math.round(cosine * 255)]);
    this.cells = new OffscreenCanvas(view.cells.length, view.cells.length);
    this.cells.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), view.cells.length), 0, 0);
  }

  x(column) { return this.margin + (column - this.view.column) * this.unit; }
  y(row) { return this.margin + (row - this.view.row) * this.unit; }

  placeAt({ offsetX, offsetY }) {
    const [down, across] = [offsetY, offsetX].map((offset) => Math.floor((offset - this.margin) / this.unit));
    const isInside = Math.min(down, across) >= 0 && Math.max(down, across) < this.view.size;
    return isInside ? { row: this.view.row + down, column: this.view.column + across } : null;
  }

  draw(cursor) {
    const { context, margin, side } = this;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, side, side);
    if (margin) this.drawLabels(cursor);
    context.save();
    context.beginPath();
    context.rect(margin, margin, side - margin, side - margin);
    context.clip();
    context.imageSmoothingEnabled = false;
    context.drawImage(this.cells, margin, margin, side - margin, side - margin);
    this.drawMarks();
    if (cursor) this.drawCursor(cursor);
    context.restore();
  }

  drawMarks() {
    const { context, unit, view, margin, side } = this;
    context.lineWidth = 1;
    context.strokeStyle = this.inks.line;
    context.strokeRect(margin + 0.5, margin + 0.5, side - margin - 1, side - margin - 1);
    context.strokeStyle = context.fillStyle = this.inks.frame;
    context.lineWidth = unit >= 10 ? 1.5 : 1;
    for (const [first, size] of view.groups) {
      if (size * unit >= SMALLEST_FRAME) context.strokeRect(this.x(first), this.y(first), size * unit, size * unit);
    }
    if (unit < 8) return;
    for (const [row, column] of view.listed) {
      context.beginPath();
      context.arc(this.x(column + 0.5), this.y(row + 0.5), Math.min(4, unit / 7), 0, 2 * Math.PI);
      context.fill();
    }
  }

  drawCursor({ row, column }) {
    const { context, view, side } = this;
    const size = view.step * this.unit;
    const x = this.x(column - ((column - view.column) % view.step));
    const y = this.y(row - ((row - view.row) % view.step));
    context.strokeStyle = context.fillStyle = this.inks.text;
    context.globalAlpha = 0.07;
    context.fillRect(0, y, side, size);
    context.fillRect(x, 0, size, side);
    context.globalAlpha = 1;
    context.lineWidth = 2;
    context.strokeRect(x - 1, y - 1, size + 2, size + 2);
  }

  drawLabels(cursor) {
    const { context, view, margin } = this;
    context.textBaseline = "middle";
    const label = (name, isChosen, x, y) => {
      context.font = `${isChosen ? 700 : 400} ${Math.min(12, this.unit)}px system-ui, sans-serif`;
      context.fillStyle = isChosen ? this.inks.text : this.inks.muted;
      const letters = [...name].slice(0, 40);
      while (context.measureText(letters.join("")).width > margin - 8) letters.splice(-2, 2, "…");
      context.fillText(letters.join(""), x, y);
    };
    context.textAlign = "right";
    view.rows.forEach(({ name }, n) => label(name, cursor?.row === view.row + n, margin - 6, this.y(view.row + n + 0.5)));
    context.save();
    context.rotate(-Math.PI / 2);
    context.textAlign = "left";
    view.columns.forEach(({ name }, n) => label(name, cursor?.column === view.column + n, 6 - margin, this.x(view.column + n + 0.5)));
    context.restore();
  }
}
