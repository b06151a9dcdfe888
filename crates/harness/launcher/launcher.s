// A .COM program that runs one other program with an exact command tail, sends its output to files
// that the host can follow, and records how it ended. src/launcher.rs appends the parameters.
.code16
.text

.set REDIRECT, 1
.set MIRROR, 2
.set END_CAPTURE, 4
.set DUMP_SCREEN, 8
.set REPEAT, 16

// `ia32_dos_rt::process::START_AGAIN`.
.set START_AGAIN, 250

// In a program segment prefix.
.set OWN_HANDLE_TABLE, 0x18
.set HANDLE_COUNT, 0x32
.set HANDLE_TABLE_ADDRESS, 0x34

// Plain `call` and `ret` assemble with a 386's prefix, and all but DUMP_SCREEN must run on an 8086.
.macro call16 target
    .byte 0xe8
    .short \target - . - 2
.endm
.macro ret16
    .byte 0xc3
.endm

.global _start
_start:
    mov sp, offset stack_top
    mov bx, offset script + 15
    add bx, word ptr [script_size]
    mov cl, 4
    shr bx, cl
    mov ah, 0x4a                    // leave the rest of memory to the program
    int 0x21

    mov ax, 0x3521
    int 0x21
    mov word ptr [dos], bx
    mov word ptr [dos + 2], es

    mov dx, offset stdout_path      // these files also tell the host that the program started
    mov si, 1
    call16 redirect
    mov dx, offset stderr_path
    mov si, 2
    call16 redirect
    test byte ptr [options], REDIRECT
    jz 2f
    mov dx, offset hook
    mov ax, 0x2521
    int 0x21
2:
    cmp word ptr [script_size], 0
    je 2f
    mov ax, 0x351c
    int 0x21
    mov word ptr [next_tick_handler], bx
    mov word ptr [next_tick_handler + 2], es
    mov dx, offset tick
    mov ax, 0x251c
    int 0x21
2:
    test byte ptr [options], DUMP_SCREEN
    jz 2f
    mov ax, 0x3510
    int 0x21
    mov word ptr [video_bios], bx
    mov word ptr [video_bios + 2], es
    mov dx, offset video
    mov ax, 0x2510
    int 0x21
2:
execute:
    push cs
    pop es
    mov word ptr [exec_block + 4], cs
    mov word ptr [exec_block + 8], cs
    mov word ptr [exec_block + 12], cs
    mov bx, offset exec_block
    mov dx, offset program_path
    mov ax, 0x4b00
    int 0x21
    mov dx, cs
    mov ds, dx
    mov ss, dx
    mov sp, offset stack_top
    mov dl, 0
    jc 3f                           // AL holds the DOS error
    mov ah, 0x4d
    int 0x21
    mov dl, 1
    test byte ptr [options], REPEAT
    jz 3f
    cmp al, START_AGAIN
    je execute
3:
    mov byte ptr [status], dl
    mov byte ptr [status + 1], al

    mov byte ptr [ended], 1
    cmp word ptr [script_size], 0
    je 7f
    sti
6:
    hlt                             // until every key is let go
    cmp byte ptr [script_over], 0
    je 6b
7:
    mov al, 0x1c
    mov si, offset next_tick_handler
    call16 unhook
    mov al, 0x21
    mov si, offset dos
    call16 unhook
    mov al, 0x10
    mov si, offset video_bios
    call16 unhook

    mov dx, offset status_path
    call16 create
    mov dx, offset status
    mov cx, 2
    mov ah, 0x40
    int 0x21

    test byte ptr [options], END_CAPTURE
    jz 5f
    mov cx, 0x011b                  // DX-CAPTURE lingers for three seconds unless it reads a key
    mov ah, 0x05
    int 0x16
5:
    mov al, byte ptr [status + 1]
    mov ah, 0x4c
    int 0x21

// Sets vector AL to the address at SI, if it is ours. What the program left hooked must show.
unhook:
    mov ah, 0x35
    int 0x21
    mov bx, es
    mov dx, cs
    cmp bx, dx
    jne 2f
    push ds
    lds dx, [si]
    mov ah, 0x25
    int 0x21
    pop ds
2:
    ret16

// Creates the file named at DX and returns its handle in BX.
create:
    xor cx, cx
    mov ah, 0x3c
    int 0x21
    jc 2f
    mov bx, ax
    ret16
2:
    mov ax, 0x4c01
    int 0x21

// Creates the file named at DX and, if asked to, makes it handle SI.
redirect:
    call16 create
    test byte ptr [options], REDIRECT
    jz 2f
    mov cx, si
    mov ah, 0x46
    int 0x21
2:
    mov ah, 0x3e
    int 0x21
    ret16

// INT 21h. Makes the two files pass for a terminal, through whichever handle they are reached. The
// emulator buffers what is written to a file, so each write is flushed.
hook:
    mov word ptr cs:[handle], 1
    cmp ah, 0x02
    je 2f
    cmp ah, 0x09
    je 2f
    mov word ptr cs:[handle], bx
    cmp ax, 0x4400
    je 2f
    cmp ah, 0x40
    jne jump_to_dos
    jcxz jump_to_dos
2:
    call16 find_stream
    jnz 3f
jump_to_dos:
    .byte 0xea                      // far jump
dos:
    .long 0
3:
    cmp ah, 0x40
    jb 5f
    je 4f
    mov dx, 0x0080                  // a device, but not the screen
    clc
    jmp 8f
4:
    call16 write_record_header
    call16 mirror
5:
    call16 call_dos
    pushf
    push ax
    push bx
    push cx
    push dx
    mov bx, word ptr cs:[handle]
    call16 flush
    cmp byte ptr cs:[stream], 1
    jne 2f
    mov word ptr cs:[record_header], ax
    mov word ptr cs:[record_header + 2], dx
2:
    pop dx
    pop cx
    pop bx
    pop ax
    popf
8:
    push bp                         // hand DOS's carry flag to the caller
    mov bp, sp
    jc 6f
    and byte ptr [bp + 6], 0xfe
    jmp 7f
6:
    or byte ptr [bp + 6], 1
7:
    pop bp
    iret

call_dos:
    pushf
    .att_syntax                     // the Intel form of a 16-bit far call assembles as a near one
    lcallw *%cs:dos
    .intel_syntax noprefix
    ret16

// Flushes handle BX and returns its position in DX:AX. DOS needs the commit and DOSBox the seek.
flush:
    mov ah, 0x68
    call16 call_dos
    xor cx, cx
    xor dx, dx
    mov ax, 0x4201
    jmp call_dos

// Sets `stream` to 1 or 2 if `handle` leads to the file of that stream, or else sets the zero flag.
find_stream:
    push ax
    push bx
    push ds
    mov ah, 0x51
    call16 call_dos
    mov ds, bx
    mov ax, word ptr cs:[handle]
    cmp ax, word ptr ds:[HANDLE_COUNT]
    jae 2f
    lds bx, ds:[HANDLE_TABLE_ADDRESS]
    add bx, ax
    mov al, byte ptr [bx]
    mov ah, 1
    cmp al, byte ptr cs:[OWN_HANDLE_TABLE + 1]
    je 3f
    inc ah
    cmp al, byte ptr cs:[OWN_HANDLE_TABLE + 2]
    je 3f
2:
    mov ah, 0
3:
    mov byte ptr cs:[stream], ah
    test ah, ah
    pop ds
    pop bx
    pop ax
    ret16

// Precedes CX bytes of standard error with the length of standard output so far and CX, so that
// the host can put the two in order.
write_record_header:
    cmp byte ptr cs:[stream], 2
    jne 2f
    push ax
    push cx
    push dx
    push ds
    push cs
    pop ds
    mov word ptr [record_header + 4], cx
    mov dx, offset record_header
    mov cx, 6
    call16 call_dos
    pop ds
    pop dx
    pop cx
    pop ax
2:
    ret16

// Shows CX bytes at DS:DX on a text screen too. A graphics screen is left alone.
mirror:
    test byte ptr cs:[options], MIRROR
    jz 4f
    push ax
    push cx
    push si
    push es
    mov ax, 0x40
    mov es, ax
    cmp byte ptr es:[0x49], 3
    ja 3f
    mov si, dx
    cld
2:
    lodsb
    int 0x29
    loop 2b
3:
    pop es
    pop si
    pop cx
    pop ax
4:
    ret16

// INT 1Ch. Has the keyboard controller deliver the next byte of the script, as if it were typed.
// Once the program has ended, only the releases are left to send, and they do not wait.
tick:
    push ax
    push si
    inc word ptr cs:[ticks]
2:
    mov si, word ptr cs:[script_position]
    cmp si, word ptr cs:[script_size]
    jb 3f
    mov byte ptr cs:[script_over], 1
    jmp 6f
3:
    cmp byte ptr cs:[ended], 0
    je 4f
    test byte ptr cs:[script + si + 2], 0x80
    jnz 5f
    add word ptr cs:[script_position], 3
    jmp 2b
4:
    mov ax, word ptr cs:[ticks]
    cmp ax, word ptr cs:[script + si]
    jb 6f
    in al, 0x64                     // the last byte is still unread
    test al, 1
    jnz 6f
5:
    mov al, 0xd2
    out 0x64, al
    mov al, byte ptr cs:[script + si + 2]
    out 0x60, al
    add word ptr cs:[script_position], 3
6:
    pop si
    pop ax
    .byte 0xea                      // far jump
next_tick_handler:
    .long 0

// INT 10h. Before mode 13h is left, sends the output file's name, the palette and the pixels to
// QEMU's debug port.
video:
    test ah, ah
    jnz 3f
    pushaw
    push ds
    push 0x40
    pop ds
    cmp byte ptr ds:[0x49], 0x13
    jne 4f
    cld
    push cs
    pop ds
    mov si, offset stdout_path
    mov cx, 32
    mov dx, 0xe9
    rep outsb
    mov dx, 0x3c7
    mov al, 0
    out dx, al
    mov dl, 0xc9
    mov cx, 768
2:
    in al, dx
    out 0xe9, al
    loop 2b
    push 0xa000
    pop ds
    xor si, si
    mov cx, 64000
    mov dx, 0xe9
    rep outsb
4:
    pop ds
    popaw
3:
    .byte 0xea                      // far jump
video_bios:
    .long 0

handle: .short 0
stream: .byte 0
record_header: .skip 6
ticks: .short 0
script_position: .short 0
script_over: .byte 0
ended: .byte 0
exec_block:
    .short 0, tail, 0, 0x5c, 0, 0x6c, 0
// Whether the program ran, then its exit code or the DOS error.
status:
    .byte 0, 0

    .skip 512
stack_top:

// Not in the assembled file: the host appends these.
.bss
options: .skip 1
program_path: .skip 32
stdout_path: .skip 32
stderr_path: .skip 32
status_path: .skip 32
tail: .skip 128
script_size: .skip 2
// For each byte from the keyboard: the tick at which it is due, then the byte.
script:
