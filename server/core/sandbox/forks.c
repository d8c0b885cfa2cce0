#include "core/sandbox/forks.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/arithmetic.h"

/* A message of one byte that carries one descriptor. */
typedef struct {
    char byte;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr header;
} DescriptorMessage;

static void message_init(DescriptorMessage *message)
{
    *message = (DescriptorMessage){.data = {&message->byte, 1},
                                   .header = {.msg_iov = &message->data,
                                              .msg_iovlen = 1,
                                              .msg_control = message->control,
                                              .msg_controllen = sizeof message->control}};
}

#define ASK_ABOUT(call)                                                                            \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),                                               \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)

bool forks_hand_over(int socket)
{
    /* The allow-list refuses every other way to fork, and the calls of other architectures. */
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ASK_ABOUT(SYS_clone),
#ifdef SYS_vfork
        ASK_ABOUT(SYS_vfork),
#endif
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    int listener = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                SECCOMP_FILTER_FLAG_NEW_LISTENER, &program);
    if (listener < 0) {
        return errno ==
               EBUSY; /* A process has one listener at most, and a container may hold it. */
    }
    DescriptorMessage message;
    message_init(&message);
    struct cmsghdr *control = CMSG_FIRSTHDR(&message.header);
    *control = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &listener, sizeof listener);
    return sendmsg(socket, &message.header, MSG_NOSIGNAL) == 1;
}

static bool receive_listener(Forks *forks)
{
    DescriptorMessage message;
    message_init(&message);
    bool received = recvmsg(*forks->source, &message.header, MSG_CMSG_CLOEXEC) == 1;
    struct cmsghdr *control = received ? CMSG_FIRSTHDR(&message.header) : NULL;
    if (!control) {
        return false;
    }
    close(*forks->source);
    memcpy(forks->source, CMSG_DATA(control), sizeof(int));
    forks->listening = true;
    return true;
}

bool forks_serve(Forks *forks)
{
    if (!forks->listening) {
        return receive_listener(forks);
    }
    struct seccomp_notif question = {0};
    if (ioctl(*forks->source, SECCOMP_IOCTL_NOTIF_RECV, &question) != 0) {
        return errno == ENOENT || errno == EINTR; /* ENOENT means that the process has ended. */
    }
    struct seccomp_notif_resp answer = {.id = question.id};
    if (forks->count < MAX_FORKS) {
        forks->count++;
        answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    } else {
        answer.error = -EPERM; /* After EAGAIN, g++ would sleep and try again. */
    }
    ioctl(*forks->source, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    return true;
}
