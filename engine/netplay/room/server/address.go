package server

import (
	"net"
	"net/netip"
	"regexp"
)

// virtualInterface matches the names that container and virtual machine software gives its networks.
var virtualInterface = regexp.MustCompile(`(?i)^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vmware|vbox|virtualbox|bridge)`)

// localAddress is one of this machine's addresses.
type localAddress struct {
	address netip.Addr
	// virtual is set for a tunnel, and for a network that ends inside the machine.
	virtual bool
}

// localAddresses lists the addresses of the interfaces that are connected. It sends nothing.
func localAddresses() []localAddress {
	var found []localAddress
	interfaces, _ := net.Interfaces() // With none, only loopback is left.
	for _, adapter := range interfaces {
		networks, err := adapter.Addrs()
		if err != nil || adapter.Flags&net.FlagRunning == 0 {
			continue
		}
		virtual := adapter.Flags&net.FlagPointToPoint != 0 || virtualInterface.MatchString(adapter.Name)
		for _, network := range networks {
			if prefix, err := netip.ParsePrefix(network.String()); err == nil {
				found = append(found, localAddress{address: prefix.Addr(), virtual: virtual})
			}
		}
	}
	return found
}

// bestAddress picks the address that other machines are most likely to reach: one on a
// real network before a virtual one, then IPv4 before IPv6, and loopback if there is no other.
func bestAddress(candidates []localAddress) netip.Addr {
	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	bestScore := 0
	for _, candidate := range candidates {
		if !candidate.address.IsGlobalUnicast() {
			continue
		}
		score := 1
		if candidate.address.Is4() {
			score++
		}
		if !candidate.virtual {
			score += 2
		}
		if score > bestScore {
			best = candidate.address
			bestScore = score
		}
	}
	return best
}
