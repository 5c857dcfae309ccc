// Bench times both windowed backends beside plain Ebitengine, and prints the tables
// of docs/performance.md. Run it with `make bench`. Arguments choose rows by part of their name.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

// row is a line of the table of frames.
type row struct {
	name string
	// scene is "" for the sprite benchmark.
	scene         string
	count, frames int
	drawn         bool
}

var rows = []row{
	{"1,000 turning sprites", "", 1000, 100, false},
	{"50,000 turning sprites", "", 50000, 20, false},
	{"500,000 turning sprites", "", 500000, 5, false},
	{"5,000 turning sprites, really drawn", "", 5000, 30, true},
	{"Nothing", "empty", 0, 200, false},
	{"2,000 `DrawSprite` calls", "calls", 2000, 60, false},
	{"20,000 `DrawSprite` calls", "calls", 20000, 20, false},
	{"2,000 sprites on 100 layers", "layers", 2000, 60, false},
	{"20,000 sprites on 100 layers", "layers", 20000, 20, false},
	{"2,000 sprites sorted by y", "y-sort", 2000, 60, false},
	{"20,000 sprites sorted by y", "y-sort", 20000, 20, false},
	{"2,000 sprites in hierarchies", "hierarchy", 2000, 60, false},
	{"20,000 sprites in hierarchies", "hierarchy", 20000, 20, false},
	{"1,000 parts of four large textures", "sheets", 1000, 60, false},
	{"10,000 parts of four large textures", "sheets", 10000, 20, false},
	{"A map with 3,700 tiles in view", "map", 1, 60, false},
	{"A map with 37,000 tiles in view", "map", 10, 20, false},
	{"50 lines of text", "text", 50, 60, false},
	{"500 lines of text", "text", 500, 20, false},
	{"50 counters that change", "counters", 50, 60, false},
	{"500 counters that change", "counters", 500, 20, false},
	{"400 shapes", "shapes", 400, 60, false},
	{"4,000 shapes", "shapes", 4000, 20, false},
	{"500 blend switches", "blends", 500, 60, false},
	{"5,000 blend switches", "blends", 5000, 20, false},
	{"500 shader switches", "shaders", 500, 60, false},
	{"5,000 shader switches", "shaders", 5000, 20, false},
	{"40 target switches", "targets", 40, 100, false},
	{"400 target switches", "targets", 400, 60, false},
	{"Loading 50 PNG sprites", "loading", 50, 20, false},
	{"Loading 500 PNG sprites", "loading", 500, 8, false},
}

// ownRows are for what plain Ebitengine has nothing like.
var ownRows = []row{
	{"1,000 lights, 100 with shadows, among 2,000 edges", "lights", 1000, 100, false},
	{"10,000 lights, 1,000 with shadows, among 20,000 edges", "lights", 10000, 20, false},
	{"1,000 lights, 100 with shadows, on a map with normals and bloom", "dungeon", 1000, 60, false},
	{"2,000 sprites in five views", "views", 2000, 60, false},
	{"20,000 sprites in five views", "views", 20000, 20, false},
	{"2,000 sprites among isometric tiles, of which 200 change", "level", 2000, 60, false},
	{"20,000 sprites among isometric tiles, of which 2,000 change", "level", 20000, 20, false},
}

func main() {
	rounds := flag.Int("rounds", 7, "how often each program runs")
	flag.Parse()
	if err := run(max(*rounds, 1)); err != nil {
		log.Fatal(err)
	}
}

func chosen(name string) bool {
	return flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(part string) bool { return strings.Contains(name, part) })
}

func run(rounds int) error {
	dir, err := os.MkdirTemp("", "sortie-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	sprites, err := build(dir, "./examples/bunnymark/plain", "./examples/bunnymark")
	if err != nil {
		return err
	}
	scenes, err := build(dir, "./bench/plain", "./bench/draw")
	if err != nil {
		return err
	}
	fmt.Println("| A frame of | Plain Ebitengine | GLFW backend | Ebitengine backend |\n|---|---|---|---|")
	for _, r := range rows {
		if !chosen(r.name) {
			continue
		}
		programs := scenes
		if r.scene == "" {
			programs = sprites
		}
		times, err := inTurn(rounds, programs[:], r.frameTime)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		speed := func(plain, ours float64) float64 { return plain / ours }
		fmt.Printf("| %s | %.2f ms | %.2f ms, %.1fx | %.2f ms, %.1fx |\n", r.name, median(times[0]),
			median(times[1]), medianOfPairs(times[0], times[1], speed), median(times[2]), medianOfPairs(times[0], times[2], speed))
	}
	if err := timeOwnRows(rounds, scenes); err != nil {
		return err
	}
	if !chosen("start-up") {
		return nil
	}
	return startUp(dir, rounds, scenes)
}

func timeOwnRows(rounds int, scenes [3]string) error {
	for _, r := range ownRows {
		if !chosen(r.name) {
			continue
		}
		times, err := inTurn(rounds, scenes[1:], r.frameTime)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		fmt.Printf("| %s | | %.2f ms | %.2f ms |\n", r.name, median(times[0]), median(times[1]))
	}
	return nil
}

// startUp times whole processes that show one frame and end.
func startUp(dir string, rounds int, empty [3]string) error {
	game, err := build(dir, "", "./cmd/rtype")
	if err != nil {
		return err
	}
	times, err := inTurn(rounds, []string{empty[0], empty[1], empty[2], game[1], game[2]}, func(program string) (float64, error) {
		if slices.Contains(empty[:], program) {
			return processTime(dir, program, "-frames", "1", "empty")
		}
		return processTime(dir, program, "-ticks", "1")
	})
	if err != nil {
		return fmt.Errorf("start-up: %w", err)
	}
	beyond := func(empty, game float64) float64 { return game - empty }
	fmt.Printf(`
| Start, one frame and exit | Plain Ebitengine | GLFW backend | Ebitengine backend |
|---|---|---|---|
| An empty window | %.0f ms | %.0f ms | %.0f ms |
| The game's title screen | | %.0f ms, %.0f more | %.0f ms, %.0f more |
`, median(times[0]), median(times[1]), median(times[2]),
		median(times[3]), medianOfPairs(times[1], times[3], beyond), median(times[4]), medianOfPairs(times[2], times[4], beyond))
	return nil
}
