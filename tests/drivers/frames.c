// SPDX-License-Identifier: GPL-2.0
/*
 * Sends Ethernet frames both ways between two interfaces that a bridge joins,
 * and checks each on arrival. The bridge learns and forwards them in softirqs.
 *
 *	frames INTERFACE INTERFACE rounds|seconds COUNT
 */

#include <arpa/inet.h>
#include <err.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <string.h>
#include <sys/socket.h>

#include "workers.h"

#define STATIONS	64
#define BURST		8
#define FIRST_TYPE	0x88b5

struct frame {
	struct ethhdr header;
	unsigned char payload[200];
};

static int senders[WORKERS], receivers[WORKERS];

/* It receives the frames of @type, or none for 0. */
static int open_socket(const char *interface, int type)
{
	struct sockaddr_ll address = {
		.sll_family = AF_PACKET,
		.sll_protocol = htons(type),
		.sll_ifindex = (int)if_nametoindex(interface),
	};
	struct timeval patience = { .tv_sec = 10 };
	int fd = socket(AF_PACKET, SOCK_RAW, 0);

	require(fd >= 0 && address.sll_ifindex &&
		!bind(fd, (struct sockaddr *)&address, sizeof(address)) &&
		!setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)),
		"open a socket on", interface);
	return fd;
}

static void one_round(int worker, long round)
{
	unsigned char side = worker % 2, station = round % STATIONS;
	struct frame back, frame = { .header = {
		.h_dest = { 2, 0, 0, 0, !side, station },
		.h_source = { 2, 0, 0, 0, side, station },
		.h_proto = htons(FIRST_TYPE + worker),
	} };

	memset(frame.payload, (int)(round & 0xff), sizeof(frame.payload));
	for (int i = 0; i < BURST; i++)
		require(send(senders[worker], &frame, sizeof(frame), 0) == sizeof(frame), "send",
			"a frame");
	for (int i = 0; i < BURST; i++)
		require(recv(receivers[worker], &back, sizeof(back), 0) == sizeof(back) &&
			!memcmp(&frame, &back, sizeof(back)), "receive", "the same frame");
}

int main(int argc, char **argv)
{
	if (argc != 5)
		errx(2, "usage: frames INTERFACE INTERFACE rounds|seconds COUNT");
	for (int i = 0; i < WORKERS; i++) {
		senders[i] = open_socket(argv[1 + i % 2], 0);
		receivers[i] = open_socket(argv[2 - i % 2], FIRST_TYPE + i);
	}
	run_workers(argv[3], argv[4], one_round, "bridged frames");
	return 0;
}
