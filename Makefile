.PHONY: run test platforms race fuzz endure lint bench bench-quick generate web dist

# The packages whose benchmarks `make bench` runs.
PARTS = ./runtime ./engine $(addprefix ./engine/,anim collide light locale nav particle physics sequence sound tilemap ui)

run:      ## Play; with no display, film the autopilot instead.
	@scripts/run.sh

test:     ## Install what is missing, and test all three backends.
	@scripts/test.sh

platforms: ## Run the game and tests under Wine, on arm64 and 386, in browsers, and on other OpenGL drivers.
	@scripts/test.sh platforms

race:     ## Run every test under the race detector.
	@scripts/test.sh race

fuzz:     ## Fuzz each parser for five minutes.
	@scripts/fuzz.sh

endure:   ## Play for 20 minutes on each windowed backend, while disturbing the game.
	@scripts/test.sh endure

lint:     ## Lint and type-check under every build tag and platform.
	@scripts/lint.sh

BENCH = xvfb-run -a -s '-screen 0 1920x1080x24' go run ./bench

bench-quick: ## Time a few rows of each table of frames, in about three minutes; or those that ROWS names parts of.
	@scripts/install.sh bench
	@$(BENCH) -quick $(ROWS)

bench:    ## Time both windowed backends beside plain Ebitengine and LÖVE, then a browser, and then the engine's parts.
	@scripts/install.sh bench
	@$(BENCH)
	@go test -run '^$$' -bench Chromium -timeout 1h ./bench
	@go test -run '^$$' -bench . -p 1 $(PARTS)

generate: ## Make the generated code, art, music and GLSL again.
	go generate ./...

web:      ## Build a page that plays the game, in dist/web.
	go run ./cmd/sortie web ./cmd/rtype --title 'Ember Lance'

dist:     ## Build archives of the game and tools for six platforms, in dist.
	go run ./cmd/sortie dist ./cmd/rtype ./cmd/sortie ./cmd/igxi --name sortie --include LICENSE --include docs
