// Counts what a page sends to its speakers, in blocks of 128 frames, into window.heard.
window.heard = { blocks: 0, silent: 0, peak: 0 };
{
  const source = `registerProcessor("ear", class extends AudioWorkletProcessor {
    count = { blocks: 0, silent: 0, peak: 0 };
    process([channels]) {
      const peak = Math.max(0, ...(channels[0] ?? []).map(Math.abs));
      this.count.peak = Math.max(this.count.peak, peak);
      if (peak === 0) this.count.silent++;
      if (++this.count.blocks === 32) {
        this.port.postMessage(this.count);
        this.count = { blocks: 0, silent: 0, peak: 0 };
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
          heard = { blocks: heard.blocks + data.blocks, silent: heard.silent + data.silent, peak: Math.max(heard.peak, data.peak) };
        };
        connect.call(this, ear);
        connect.call(ear, target);
      });
    }
    return connect.call(this, target, ...rest);
  };
}
