// EBX: the first span. EAX: the image, the target's corner and pitch, the first column that shows,
// the one after the last, and the end of the spans.

.macro each_span cut_left, cut_right
2:  movzx edi, word ptr [ebx + {START}]
    movzx ecx, word ptr [ebx + {END}]
    .if \cut_left
    cmp edi, [eax + 12]
    jae 3f
    mov edi, [eax + 12]
3:
    .endif
    .if \cut_right
    cmp ecx, [eax + 16]
    jbe 3f
    mov ecx, [eax + 16]
3:
    .endif
    sub ecx, edi
    jle 4f
    mov esi, [ebx + {ROW}]
    add esi, edi
    add esi, [eax]
    movzx edx, word ptr [ebx + {Y}]
    imul edx, [eax + 8]
    add edi, edx
    add edi, [eax + 4]
    cmp ecx, 4
    jb 5f
    mov edx, [esi + ecx - 4]
    mov [edi + ecx - 4], edx
    shr ecx, 2
    rep movsd
4:  add ebx, {SIZE}
    cmp ebx, [eax + 20]
    jb 2b
    jmp 8f
5:  mov dl, [esi + ecx - 1]
    mov [edi + ecx - 1], dl
    dec ecx
    jnz 5b
    jmp 4b
.endm

    push esi
    cmp ebx, [eax + 20]
    jae 8f
    cmp dword ptr [eax + 12], 0
    jne 6f
    each_span 0, 1
6:  cmp dword ptr [eax + 16], -1
    jne 7f
    each_span 1, 0
7:  each_span 1, 1
8:  pop esi
.purgem each_span
