package ship

import (
	"context"
	"fmt"
	"os"

	"github.com/sortie/sortie/cmd/sortie/internal/ship/wasm"
)

// buildForBrowser compiles main packages for the web, as small as it can. It returns the programs
// and the licences of what they link. The extra flags are for "go build".
func buildForBrowser(ctx context.Context, packages []string, extraFlags ...string) (programs []file, licenses file, err error) {
	dir, err := os.MkdirTemp("", "sortie-web-")
	if err != nil {
		return nil, file{}, err
	}
	defer os.RemoveAll(dir)
	flags, err := browser.deadCodeFlags(ctx, packages, dir)
	if err != nil {
		return nil, file{}, err
	}
	programs, err = browser.compileWith(ctx, packages, append(flags, extraFlags...), nil)
	if err != nil {
		return nil, file{}, err
	}
	for i, program := range programs {
		programs[i].data, err = wasm.Shrink(program.data)
		if err != nil {
			return nil, file{}, fmt.Errorf("%s: %w", program.name, err)
		}
	}
	text, err := browser.licenses(ctx, packages)
	return programs, file{name: licensesName, data: text}, err
}
