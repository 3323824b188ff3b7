// Runs a program confined by Landlock and seccomp, for machines on which bubblewrap does not work.
//
//   confine [-r PATH | -w PATH]... -- PROGRAM ARGUMENT...
//
// The program can read and execute only below the paths of -r, and write only below those of -w. It cannot reach a
// socket, or signal or inspect another process. If the kernel cannot enforce that, the program is not started.
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// From the kernel's landlock.h, which older systems lack.
enum { CALL_CREATE_RULESET = 444, CALL_ADD_RULE, CALL_RESTRICT_SELF };
enum { QUERY_VERSION = 1, RULE_PATH_BENEATH = 1 };
enum {
    ACCESS_EXECUTE = 1 << 0,
    ACCESS_WRITE_FILE = 1 << 1,
    ACCESS_READ_FILE = 1 << 2,
    ACCESS_READ_FOLDER = 1 << 3,
    ACCESS_OF_VERSION_1 = (1 << 13) - 1,
    ACCESS_REFER = 1 << 13,
    ACCESS_TRUNCATE = 1 << 14,
};

// What Landlock does not govern, or only on the newest kernels: the number on x86-64, then on i386, where a 32-bit
// driver runs. NONE stands where an architecture has no such call.
enum { NONE = 0xffff };
static const uint16_t REFUSED[][2] = {
    {SYS_connect, 362},
    {SYS_accept, NONE},
    {SYS_accept4, 364},
    {NONE, 102 /* socketcall */},
    {SYS_kill, 37},
    {SYS_tkill, 238},
    {SYS_rt_sigqueueinfo, 178},
    {SYS_rt_tgsigqueueinfo, 335},
    {SYS_ptrace, 26},
    {SYS_process_vm_readv, 347},
    {SYS_process_vm_writev, 348},
    {SYS_truncate, 92},
    {NONE, 193 /* truncate64 */},
    {SYS_chmod, 15},
    {SYS_fchmod, 94},
    {SYS_fchmodat, 306},
    {SYS_chown, 182},
    {SYS_fchown, 95},
    {SYS_lchown, 16},
    {NONE, 198 /* lchown32 */},
    {NONE, 207 /* fchown32 */},
    {NONE, 212 /* chown32 */},
    {SYS_fchownat, 298},
    {SYS_utime, 30},
    {SYS_utimes, 271},
    {SYS_futimesat, 299},
    {SYS_utimensat, 320},
    {NONE, 412 /* utimensat_time64 */},
    {SYS_setxattr, 226},
    {SYS_lsetxattr, 227},
    {SYS_fsetxattr, 228},
    {SYS_removexattr, 235},
    {SYS_lremovexattr, 236},
    {SYS_fremovexattr, 237},
    {SYS_add_key, 286},
    {SYS_request_key, 287},
    {SYS_keyctl, 288},
    {SYS_bpf, 357},
    {SYS_perf_event_open, 336},
    {SYS_userfaultfd, 374},
    {SYS_unshare, 310},
    {SYS_setns, 346},
    {SYS_shmget, 395},
    {SYS_shmat, 397},
    {SYS_msgget, 399},
    {SYS_msgsnd, 400},
    {SYS_msgrcv, 401},
    {SYS_semget, 393},
    {NONE, 117 /* ipc */},
};

// From this number on both architectures agree. Those calls, io_uring among them, are said not to exist, and a C
// library then uses the older ones.
enum { FIRST_COMMON_CALL = 424, I386_TGKILL = 270, I386_SOCKET = 359, I386_SOCKETPAIR = 360, SOCKET_TYPE_MASK = 0xf };

static struct sock_filter filter[512];
static unsigned short filter_length;

static void fail(const char *step) {
    fprintf(stderr, "confine: %s: %m\n", step);
    exit(1);
}

static void allow_path(int ruleset, const char *path, uint64_t access) {
    struct __attribute__((packed)) {
        uint64_t access;
        int32_t file;
    } rule = {access, open(path, O_PATH | O_CLOEXEC)};
    struct stat status;
    if (rule.file < 0 || fstat(rule.file, &status))
        fail(path);
    if (!S_ISDIR(status.st_mode))
        rule.access &= ACCESS_EXECUTE | ACCESS_WRITE_FILE | ACCESS_READ_FILE | ACCESS_TRUNCATE;
    if (syscall(CALL_ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0))
        fail(path);
    close(rule.file);
}

// Returns the words after the paths.
static char **restrict_files(char **words) {
    long version = syscall(CALL_CREATE_RULESET, NULL, 0, QUERY_VERSION);
    uint64_t governed = ACCESS_OF_VERSION_1 | (version >= 2 ? ACCESS_REFER : 0) | (version >= 3 ? ACCESS_TRUNCATE : 0);
    int ruleset = (int)syscall(CALL_CREATE_RULESET, &governed, sizeof governed, 0);
    if (ruleset < 0)
        fail("Landlock");
    for (; words[0] && words[1] && strcmp(words[0], "--"); words += 2)
        allow_path(ruleset, words[1],
                   !strcmp(words[0], "-w") ? governed : ACCESS_EXECUTE | ACCESS_READ_FILE | ACCESS_READ_FOLDER);
    if (syscall(CALL_RESTRICT_SELF, ruleset, 0))
        fail("Landlock");
    close(ruleset);
    return words[0] ? words + 1 : words;
}

static void emit(uint16_t code, uint32_t operand, uint8_t skip_if_true, uint8_t skip_if_false) {
    filter[filter_length++] = (struct sock_filter){code, skip_if_true, skip_if_false, operand};
}

static void emit_load(size_t offset) {
    emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
}

static void emit_return_if(uint16_t comparison, uint32_t value, uint32_t action) {
    emit(BPF_JMP | comparison | BPF_K, value, 0, 1);
    emit(BPF_RET | BPF_K, action, 0, 0);
}

// Refuses a call unless the masked low half of one argument has a value.
static void emit_require(uint32_t call, int argument, uint32_t mask, uint32_t value) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 5);
    emit_load(offsetof(struct seccomp_data, args) + argument * sizeof(uint64_t));
    emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
    emit(BPF_JMP | BPF_JEQ | BPF_K, value, 1, 0);
    emit(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM, 0, 0);
    emit_load(offsetof(struct seccomp_data, nr));
}

static void emit_architecture(uint32_t architecture) {
    int is_i386 = architecture == AUDIT_ARCH_I386;
    emit_load(offsetof(struct seccomp_data, arch));
    unsigned short test = filter_length;
    emit(BPF_JMP | BPF_JEQ | BPF_K, architecture, 0, 0);
    emit_load(offsetof(struct seccomp_data, nr));
    emit_return_if(BPF_JGE, FIRST_COMMON_CALL, SECCOMP_RET_ERRNO | ENOSYS);
    for (size_t i = 0; i < sizeof REFUSED / sizeof *REFUSED; i++)
        emit_return_if(BPF_JEQ, REFUSED[i][is_i386], SECCOMP_RET_ERRNO | EPERM);
    // A program signals its own threads. A pair of stream sockets leads nowhere else, where a datagram could.
    emit_require(is_i386 ? I386_TGKILL : SYS_tgkill, 0, UINT32_MAX, (uint32_t)getpid());
    emit_require(is_i386 ? I386_SOCKETPAIR : SYS_socketpair, 1, SOCKET_TYPE_MASK, SOCK_STREAM);
    // CUDA does not start without a socket to listen on. This kind carries nothing unless it connects or accepts.
    emit_require(is_i386 ? I386_SOCKET : SYS_socket, 0, UINT32_MAX, AF_UNIX);
    emit_require(is_i386 ? I386_SOCKET : SYS_socket, 1, SOCKET_TYPE_MASK, SOCK_SEQPACKET);
    emit(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
    filter[test].jf = (uint8_t)(filter_length - test - 1);
}

static void restrict_calls(void) {
    emit_architecture(AUDIT_ARCH_X86_64);
    emit_architecture(AUDIT_ARCH_I386);
    emit(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS, 0, 0);
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){filter_length, filter}))
        fail("seccomp");
}

// Root's program would otherwise keep every capability.
static void drop_capabilities(void) {
    enum { CAPABILITY_VERSION_3 = 0x20080522 };
    uint32_t header[2] = {CAPABILITY_VERSION_3, 0}, none[6] = {0};
    if (syscall(SYS_capset, header, none))
        fail("capset");
}

int main(int count, char **words) {
    (void)count;
    if (setsid() < 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || chdir("/"))
        fail("leaving the session");
    char **program = restrict_files(words + 1);
    drop_capabilities();
    restrict_calls();
    if (*program)
        execv(*program, program);
    fail(*program ?: "no program");
}
