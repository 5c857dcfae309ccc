// Package tween counts ticks, and moves values smoothly from one to another.
//
//   - Wait, or do something regularly: a [Timer], from [After] or [Every].
//   - Change any value over time: a [Tween], with an [Ease].
//   - Animate an entity with no code: [Install], then [Move], [Turn], [Scale] and [Tint].
//   - Remove an entity after a while: [Lifetime].
//
// Timers and tweens are plain data. Kept in a component or a resource, they are
// saved, rewound and checksummed with the world, and give the same bits on every
// processor. Times are in ticks.
package tween
