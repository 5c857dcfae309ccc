// Package sequence runs cutscenes and dialogue from a file.
//
//	sequences := sequence.Install(e)
//	script, err := assets.Load[sequence.Script](rt.Assets(), "gate.sequence.json")
//	e.World.Spawn(sequence.Runner{Script: script})
//
// By task:
//
//   - Run a file: [Install], and a [Runner] in code or in a prefab.
//   - Start one when a hero comes near or speaks: [Trigger], [Visitor], [System.BindUse].
//   - Show a line and its choices: [System.Showing], [Line].
//   - Let players answer: [System.Bind] for actions, [Line.Answer] for menus.
//   - Share facts with the game: [Flags], [System.Flags].
//   - Let a file call the game: [System.Define], [System.Do], [Call].
//   - List the words to translate: [Script.Texts].
//
// A runner's place is plain data in the world, so a game saves and rolls back in
// mid-scene. The world holds no words, and a line lasts until a tick's input ends
// it, so nothing in the simulation depends on the language or on how text is shown.
package sequence
