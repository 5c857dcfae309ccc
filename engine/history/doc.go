// Package history keeps the last seconds of a game as snapshots of its world,
// so that it can be wound back and played on from there.
//
//   - Start recording: [Install].
//   - Go back, or forward again: [History.Seek], [History.Len], [History.TicksAt].
//   - Keep a change that was made between ticks: [History.Record].
//   - Learn why nothing is recorded: [History.Err].
//
// A world whose snapshots would not all fit in [History.Budget] has them further
// apart, which also spreads their cost. Only what is in the world is rewound.
// Whatever the world holds, recording it never panics.
package history
