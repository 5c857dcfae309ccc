// Package physics moves rigid bodies, joints and walking characters. All that
// affects a result is in the world, so it is saved, rewound and played online
// with everything else, and gives the same bits on every processor.
//
//	physics.Install(e)
//	e.World.Spawn(geom.At(160, 170), physics.Static(collide.Box(320, 20)))
//	e.World.Spawn(geom.At(160, 20), physics.Dynamic(collide.Box(16, 16)), sprite.Centered(crate))
//
// By task:
//
//   - Start: [Install], [Settings], and [System.Terrain] for a tile map.
//   - Make a body: [Dynamic], [Static], [Kinematic]; [Compound] for more shapes.
//   - Move one: set its Transform, or its [Body]'s Velocity or Force; [System.ApplyImpulse], [System.Explode].
//   - Join two: [Pin], [Slider], [Distance], [Rope], [Weld], [Wheel], [Drag].
//   - Walk and jump: [Mover].
//   - Learn what happened: [System.Events], [System.Touching].
//   - Look around: [System.Cast], [System.CastAll], [System.Overlapping].
//
// Lengths are pixels, times are ticks and angles are radians.
//
// # Method
//
// A tick finds contacts once, and then takes several substeps. Each applies the
// impulses of the one before, solves every constraint once as a stiff damped
// spring, moves the bodies, and solves once more without the spring to take out
// the energy that it added. This is Erin Catto's "soft step".
package physics
