// Keeps in window.heard what a page has sent to its speakers: the largest sample (peak), the sharpest change
// of slope, which a click has (bend), and how many frames there were (frames), and in silent blocks (silent).
window.heard = { peak: 0, bend: 0, frames: 0, silent: 0 };
{
  const source = `registerProcessor("ear", class extends AudioWorkletProcessor {
    sums = { peak: 0, bend: 0, frames: 0, silent: 0 };
    last = 0;
    slope = 0;
    process([channels]) {
      const { sums } = this, left = channels[0] ?? new Float32Array(128);
      for (const sample of left) {
        sums.peak = Math.max(sums.peak, Math.abs(sample));
        sums.bend = Math.max(sums.bend, Math.abs(sample - this.last - this.slope));
        this.slope = sample - this.last;
        this.last = sample;
      }
      sums.frames += left.length;
      if (left.every((sample) => sample === 0)) sums.silent += left.length;
      if (sums.frames >= 2048) {
        this.port.postMessage(sums);
        this.sums = { peak: 0, bend: 0, frames: 0, silent: 0 };
      }
      return true;
    }
  })`;
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.speakers = this.context;
      this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))).then(() => {
        const ear = new AudioWorkletNode(this.context, "ear");
        ear.port.onmessage = ({ data }) => {
          heard.peak = Math.max(heard.peak, data.peak);
          heard.bend = Math.max(heard.bend, data.bend);
          heard.frames += data.frames;
          heard.silent += data.silent;
        };
        connect.call(this, ear);
        connect.call(ear, target);
      });
    }
    return connect.call(this, target, ...rest);
  };
}
