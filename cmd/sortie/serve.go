package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/netip"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine/netplay/room/server"
)

// serveFlags are the command line of "sortie serve".
type serveFlags struct {
	listen      string
	web         string
	certificate string
	key         string
	proxies     []string
	drain       time.Duration
	options     server.Options // those that flags set directly
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve --listen ADDR [--web DIR]",
		Short: "Run a server where players meet for online games",
		Long: `Serve keeps rooms for any Sortie game, relays between players who cannot connect
directly, and answers STUN on the same port over UDP. With --web it also serves the
game's page, so that an invitation opens in a browser. /healthz and /metrics report on it.

On an interrupt it refuses new rooms, and waits for those in use to empty.
A second interrupt stops it at once.`,
		Example: `  sortie serve --listen :8080 --web dist/web
  sortie serve --listen :443 --cert fullchain.pem --key privkey.pem
  sortie serve --listen 127.0.0.1:8081 --trust-proxy 127.0.0.1 --stun :3478`,
		Args:                  cobra.NoArgs,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return f.serve(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	limits := &f.options.Limits
	defaults := server.DefaultLimits()
	flags.StringVar(&f.listen, "listen", "", "the `address` to listen at, such as :8080; port 0 picks one")
	flags.StringVar(&f.web, "web", "", "the `folder` that \"sortie web\" wrote")
	flags.StringVar(&f.certificate, "cert", "", "a PEM `file` with the certificate chain for HTTPS, read again when it is renewed")
	flags.StringVar(&f.key, "key", "", "a PEM `file` with the certificate's private key")
	flags.StringSliceVar(&f.proxies, "trust-proxy", nil, "the `addresses` or networks whose X-Forwarded-For header is believed")
	flags.StringVar(&f.options.STUN, "stun", "", "the UDP `address` for STUN, or \"off\" (default: that of --listen)")
	flags.Uint16Var(&f.options.STUNPort, "stun-port", 0, "the STUN `port` that players are told (default: that of --stun)")
	flags.IntVar(&limits.Rooms, "max-rooms", defaults.Rooms, "the most rooms at once")
	flags.IntVar(&limits.Connections, "max-connections", defaults.Connections, "the most players at once")
	flags.IntVar(&limits.ConnectionsPerAddress, "max-per-address", defaults.ConnectionsPerAddress, "the most players at once from one address")
	flags.IntVar(&limits.Tries, "max-tries", defaults.Tries, "how many rooms an address may make or ask for in a row")
	flags.DurationVar(&f.drain, "drain", time.Minute, "how long rooms may go on after an interrupt")
	cmd.MarkFlagsRequiredTogether("cert", "key")
	_ = cmd.MarkFlagRequired("listen") // It fails only for a flag that does not exist.
	return cmd
}

func (f *serveFlags) serve(ctx context.Context, stdout, stderr io.Writer) error {
	log := slog.New(slog.NewTextHandler(stderr, nil))
	options, err := f.serverOptions(log)
	if err != nil {
		return err
	}
	if f.web != "" {
		// A root keeps a symbolic link in the folder from giving out a file outside it.
		root, err := os.OpenRoot(f.web)
		if err != nil {
			return fmt.Errorf("--web: %w", err)
		}
		defer root.Close()
		options.Web = root.FS()
		if _, err := fs.Stat(options.Web, "index.html"); err != nil {
			return fmt.Errorf("--web: %s has no index.html: give the folder that \"sortie web\" wrote", f.web)
		}
	}

	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)
	running, err := server.Listen(f.listen, options)
	if err != nil {
		return err
	}
	defer running.Close()
	if _, err := fmt.Fprintln(stdout, "serving at", running.URL()); err != nil {
		return err
	}

	select {
	case <-interrupts:
	case <-ctx.Done():
	}
	log.Info("stopping when the rooms are empty; interrupt again to stop now", "at_most", f.drain)
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), f.drain)
	defer cancel()
	go func() {
		select {
		case <-interrupts:
			cancel()
		case <-draining.Done():
		}
	}()
	running.Shutdown(draining)
	return nil
}

func (f *serveFlags) serverOptions(log *slog.Logger) (server.Options, error) {
	options := f.options
	options.Log = log
	limits := options.Limits
	if f.listen == "" {
		return options, errors.New("--listen needs an address, such as :8080")
	}
	if min(limits.Rooms, limits.Connections, limits.ConnectionsPerAddress, limits.Tries) < 1 {
		return options, errors.New("each --max flag must be at least 1")
	}
	for _, text := range f.proxies {
		proxy, err := parseNetwork(text)
		if err != nil {
			return options, fmt.Errorf("--trust-proxy: %q is not an IP address, or a network such as 10.0.0.0/8", text)
		}
		options.Proxies = append(options.Proxies, proxy)
	}
	if f.certificate == "" {
		return options, nil
	}
	var err error
	options.TLS, err = renewingTLS(f.certificate, f.key, log)
	return options, err
}

// parseNetwork reads a network, or one address as a network of its own.
func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap()
		return address.Prefix(address.BitLen())
	}
	return netip.ParsePrefix(text)
}
