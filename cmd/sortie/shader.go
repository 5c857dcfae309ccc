package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
)

// kageCompiler is Ebitengine's. The GL backend relies on how this version names its uniforms.
const kageCompiler = "github.com/hajimehoshi/ebiten/v2/internal/shadercollector@v2.10.6"

func newShaderCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:   "shader [--check] PATH...",
		Short: "Make the GLSL with which the GLFW backend runs a Kage shader",
		Long: `For each .kage file, or each one under a folder, writes FILE.kage.glsl beside it.
Ship both. It runs Ebitengine's own compiler, so it needs the go command.`,
		Example: "  sortie shader data/crt.kage\n  sortie shader --check data",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			var failures []error
			for _, path := range paths {
				files, err := kageFiles(path)
				failures = append(failures, err)
				for _, file := range files {
					failures = append(failures, updateGLSL(file, check))
				}
			}
			return errors.Join(failures...)
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and fail if any GLSL is missing or out of date")
	return cmd
}

func kageFiles(root string) (files []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".kage") {
			files = append(files, path)
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: no .kage file", root)
	}
	return files, err
}

func updateGLSL(file string, check bool) error {
	manager := assets.NewManager(os.DirFS(filepath.Dir(file)))
	defer manager.Close()
	id, err := assets.Load[assets.Shader](manager, filepath.Base(file))
	if err != nil {
		return fmt.Errorf("in %s: %w", filepath.Dir(file), err)
	}
	shader, _ := assets.Get(manager, id)
	fragment, err := compileKage(file, shader.Kage.Text)
	if err != nil {
		return err
	}
	glsl := shader.GLSLHeader() + fragment
	switch {
	case shader.Fragment.Text == glsl:
		return nil
	case check:
		return fmt.Errorf("%s.glsl is missing or out of date; run: sortie shader %[1]s", file)
	}
	return vfs.WriteFile(file+".glsl", func(w io.Writer) error {
		_, err := io.WriteString(w, glsl)
		return err
	})
}

// kageMessage finds the line, column and cause in what the compiler prints.
var kageMessage = regexp.MustCompile(`(?m)\d+:\d+: .*$`)

func compileKage(file, source string) (string, error) {
	dir, err := os.MkdirTemp("", "sortie-shader")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, "shader.kage"), []byte(source), 0o600),
		os.WriteFile(filepath.Join(dir, "manifest.json"), []byte(`{"ShaderFiles": ["shader.kage"]}`), 0o600),
	); err != nil {
		return "", err
	}
	var printed bytes.Buffer
	cmd := exec.Command("go", "run", kageCompiler, "-target", "glsl", "-manifest", "manifest.json")
	// Under go generate these may name another platform, and the compiler must run on this one.
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &printed, append(os.Environ(), "GOOS=", "GOARCH=")
	out, err := cmd.Output()
	if messages := kageMessage.FindAllString(printed.String(), -1); err != nil && len(messages) > 0 {
		return "", errors.New(file + ":" + strings.Join(messages, "\n"+file+":"))
	} else if err != nil {
		return "", fmt.Errorf("%s: running the Kage compiler: %w\n%s", file, err, &printed)
	}
	var compiled [1]struct{ GLSL struct{ Fragment string } }
	if err := json.Unmarshal(out, &compiled); err != nil {
		return "", fmt.Errorf("%s: reading the Kage compiler's output: %w", file, err)
	}
	return compiled[0].GLSL.Fragment, nil
}
