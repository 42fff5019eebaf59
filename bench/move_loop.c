/* The baseline for `hanoi solve`: a tuned loop that copies one ready-made line for each move. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE = 32, BUFFER = 1 << 16 };

struct line {
    char text[LINE];
    size_t length;
};

static void drain(const char *from, const char *end) {
    while (from < end) {
        ssize_t written = write(STDOUT_FILENO, from, end - from);
        if (written < 0) exit(EXIT_FAILURE);
        from += written;
    }
}

int main(int argc, char **argv) {
    static const char *const names[] = {"left", "mid", "right"};
    static struct line lines[63][3];
    static char buffer[BUFFER + LINE];
    int disks = argc == 2 ? atoi(argv[1]) : 0;
    if (disks < 1 || disks > 62) return EXIT_FAILURE;

    /* Each disk goes round in one direction, so its moves repeat three lines. */
    for (int disk = 0; disk < disks; disk++) {
        int stride = (disks - disk) % 2 ? 2 : 1;
        for (int turn = 0; turn < 3; turn++) {
            struct line *line = &lines[disk][turn];
            line->length = snprintf(line->text, LINE, "Move %d from %s to %s\n", disk + 1,
                                    names[turn * stride % 3], names[(turn + 1) * stride % 3]);
        }
    }
    char *end = buffer;
    for (unsigned long long step = 1; step >> disks == 0; step++) {
        int disk = __builtin_ctzll(step);
        const struct line *line = &lines[disk][(step >> (disk + 1)) % 3];
        memcpy(end, line->text, LINE);
        end += line->length;
        if (end - buffer >= BUFFER) {
            drain(buffer, end);
            end = buffer;
        }
    }
    drain(buffer, end);
}
