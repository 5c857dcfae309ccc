// Keeps the largest sample that a page has sent to its speakers in window.heard.peak.
window.heard = { peak: 0 };
{
  const source = `registerProcessor("ear", class extends AudioWorkletProcessor {
    peak = 0;
    process([channels]) {
      const peak = Math.max(0, ...(channels[0] ?? []).map(Math.abs));
      if (peak > this.peak) this.port.postMessage(this.peak = peak);
      return true;
    }
  })`;
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.speakers = this.context;
      this.context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))).then(() => {
        const ear = new AudioWorkletNode(this.context, "ear");
        ear.port.onmessage = ({ data }) => { heard.peak = Math.max(heard.peak, data); };
        connect.call(this, ear);
        connect.call(ear, target);
      });
    }
    return connect.call(this, target, ...rest);
  };
}
