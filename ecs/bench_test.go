package ecs_test

import (
	"fmt"
	"testing"
	"time"
)

// A scenario sets up n entities. It returns the work to time, and what to do
// between two runs of it, which may be nil.
type scenario func(n int) (work, between func())

func perEntity(b *testing.B, s scenario) {
	for _, n := range []int{1024, 16384, 1048576} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) { measure(b, s, n) })
	}
}

// measure keeps its own clock around the work, as stopping the benchmark's
// stops the world and empties the caches.
func measure(b *testing.B, s scenario, n int) {
	work, between := s(n)
	for range 2 { // to reach capacity
		if between != nil {
			between()
		}
		work()
	}
	var excluded time.Duration
	b.ReportAllocs()
	for b.Loop() {
		if between != nil {
			start := time.Now()
			between()
			excluded += time.Since(start)
		}
		work()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.Elapsed()-excluded)/float64(b.N)/float64(n), "ns/entity")
}

func BenchmarkSliceLoop(b *testing.B)            { perEntity(b, sliceLoop) }
func BenchmarkQuery(b *testing.B)                { perEntity(b, query) }
func BenchmarkQueryTables(b *testing.B)          { perEntity(b, queryTables) }
func BenchmarkQuery32Archetypes(b *testing.B)    { perEntity(b, query32Archetypes) }
func BenchmarkQueryAmong256(b *testing.B)        { perEntity(b, queryAmong256) }
func BenchmarkQuery4Components(b *testing.B)     { perEntity(b, query4) }
func BenchmarkQuery8Components(b *testing.B)     { perEntity(b, query8) }
func BenchmarkLongBodySlices(b *testing.B)       { perEntity(b, longBodySlices) }
func BenchmarkLongBody(b *testing.B)             { perEntity(b, longBody) }
func BenchmarkSerial(b *testing.B)               { perEntity(b, serial) }
func BenchmarkParallel(b *testing.B)             { perEntity(b, parallel) }
func BenchmarkRandomAccess(b *testing.B)         { perEntity(b, randomAccess) }
func BenchmarkRandomAccess2(b *testing.B)        { perEntity(b, randomAccess2) }
func BenchmarkSpawnDespawn(b *testing.B)         { perEntity(b, spawnDespawn) }
func BenchmarkSpawn(b *testing.B)                { perEntity(b, spawn) }
func BenchmarkSpawn10(b *testing.B)              { perEntity(b, spawn10) }
func BenchmarkSpawnGrowing(b *testing.B)         { perEntity(b, spawnGrowing) }
func BenchmarkDespawn(b *testing.B)              { perEntity(b, despawn) }
func BenchmarkDespawn10(b *testing.B)            { perEntity(b, despawn10) }
func BenchmarkAddRemove(b *testing.B)            { perEntity(b, addRemove) }
func BenchmarkAddRemove10(b *testing.B)          { perEntity(b, addRemove10) }
func BenchmarkAddRemoveMixed(b *testing.B)       { perEntity(b, addRemoveMixed) }
func BenchmarkBatchSpawn(b *testing.B)           { perEntity(b, batchSpawn) }
func BenchmarkBatchSpawn10(b *testing.B)         { perEntity(b, batchSpawn10) }
func BenchmarkBatchSpawnFilled(b *testing.B)     { perEntity(b, batchSpawnFilled) }
func BenchmarkBatchSpawnGrowing(b *testing.B)    { perEntity(b, batchSpawnGrowing) }
func BenchmarkBatchDespawn(b *testing.B)         { perEntity(b, batchDespawn) }
func BenchmarkBatchDespawn10(b *testing.B)       { perEntity(b, batchDespawn10) }
func BenchmarkBatchAddRemove(b *testing.B)       { perEntity(b, batchAddRemove) }
func BenchmarkBatchAddRemove10(b *testing.B)     { perEntity(b, batchAddRemove10) }
func BenchmarkSpawnDespawnInLoop(b *testing.B)   { perEntity(b, spawnDespawnInLoop) }
func BenchmarkAddRemoveInLoop(b *testing.B)      { perEntity(b, addRemoveInLoop) }
func BenchmarkSpawnDespawnObserved(b *testing.B) { perEntity(b, spawnDespawnObserved) }
func BenchmarkFamilies(b *testing.B)             { perEntity(b, families) }
func BenchmarkUncached(b *testing.B)             { perEntity(b, uncached) }
func BenchmarkChecksum(b *testing.B)             { perEntity(b, checksum) }
func BenchmarkNewWorld(b *testing.B)             { measure(b, newWorld, 1) }
func BenchmarkCopyTwice(b *testing.B)            { measure(b, copyTwice, 10_000) }
func BenchmarkSnapshotRestore(b *testing.B)      { measure(b, snapshotRestore, 10_000) }

func TestSteadyWorkAllocatesNothing(t *testing.T) {
	for name, s := range map[string]scenario{
		"query": query, "tables": queryTables, "eight components": query8, "long body": longBody,
		"parallel": parallel, "random access": randomAccess, "spawn and despawn": spawnDespawn,
		"add and remove": addRemove, "with pointers": addRemoveMixed, "batch spawn": batchSpawnFilled,
		"batch add": batchAddRemove, "spawn in a loop": spawnDespawnInLoop, "add in a loop": addRemoveInLoop,
		"observed": spawnDespawnObserved, "relations": families, "snapshot": snapshotRestore, "checksum": checksum,
		"uncached": uncached,
	} {
		work, between := s(3000)
		frame := func() {
			work()
			if between != nil {
				between()
			}
		}
		frame()
		if allocs := testing.AllocsPerRun(5, frame); allocs != 0 {
			t.Errorf("%s: %v allocations a frame", name, allocs)
		}
	}
}
