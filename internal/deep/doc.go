// Package deep holds the one description of a Go type that the engine copies,
// records, hashes, compares and measures values by.
//
//   - Describe a type: [Of], [HasIdentity].
//   - Make an independent value: [Copy], [Clone], [CopyRemap], [CopyAll], [Copier].
//   - Replace the entities in values: [Remap].
//   - Record memory, and put it back in place later: [Recorder], [Image].
//   - Hash, and find the first difference: [Hasher], [Diff].
//   - Count memory: [Image.Bytes], [Recorder.Retained].
//
// Every walk keeps its own list of work, so the depth of the data is not
// limited, and visits what is shared once.
//
// A value's state is all that it holds and refers to, but for fields tagged
// `ecs:"-"`, types with a method Transient(), and what lies behind a pointer
// that [HasIdentity] or past the length of a slice.
package deep
