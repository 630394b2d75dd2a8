/* Windows may end the program as soon as it has answered a request. So requests come in on other
 * threads, which hold the answer back until the game has written its files: those of the console on
 * threads of the system's, and the end of the user's session at a hidden window. */
#include "host/platform/quit_signals.h"

#include <stdatomic.h>
#include <windows.h>

/* The statuses are those that a shell gives for SIGINT and SIGTERM. */
enum { MILLISECONDS_TO_RESPOND = 10000, INTERRUPTED = 130, TERMINATED = 143 };

static atomic_int received;
static HANDLE noticed, released; /* events; never closed, since a request may be waiting on them */
static HANDLE window_thread;

static void request_quit(int status)
{
    atomic_store(&received, status);
    const HANDLE answers[] = {noticed, released};
    if (WaitForMultipleObjects(2, answers, FALSE, MILLISECONDS_TO_RESPOND) == WAIT_TIMEOUT) {
        TerminateProcess(GetCurrentProcess(), (UINT)status);
    }
    WaitForSingleObject(released, INFINITE);
}

static BOOL WINAPI on_console_event(DWORD event)
{
    request_quit(event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? INTERRUPTED : TERMINATED);
    return TRUE;
}

/* WM_CLOSE comes from taskkill. */
static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM word, LPARAM number)
{
    if ((message == WM_ENDSESSION && word) || message == WM_CLOSE) {
        request_quit(TERMINATED);
        return 0;
    }
    return DefWindowProcW(window, message, word, number);
}

static DWORD WINAPI run_hidden_window(void *unused)
{
    (void)unused;
    const WNDCLASSW class = {.lpfnWndProc = on_message,
                             .hInstance = GetModuleHandleW(NULL),
                             .lpszClassName = L"vg3obj-quit"};
    RegisterClassW(&class);
    HWND window =
        CreateWindowW(class.lpszClassName, L"", 0, 0, 0, 0, 0, NULL, NULL, class.hInstance, NULL);
    while (MsgWaitForMultipleObjects(1, &released, FALSE, INFINITE, QS_ALLINPUT) ==
           WAIT_OBJECT_0 + 1) {
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
            DispatchMessageW(&message);
        }
    }
    DestroyWindow(window);
    return 0;
}

void vg3_quit_signals_catch(void)
{
    noticed = noticed ? noticed : CreateEventW(NULL, TRUE, FALSE, NULL);
    released = released ? released : CreateEventW(NULL, TRUE, FALSE, NULL);
    if (ResetEvent(noticed) && ResetEvent(released)) {
        SetConsoleCtrlHandler(on_console_event, TRUE);
        window_thread = CreateThread(NULL, 0, run_hidden_window, NULL, 0, NULL);
    }
}

void vg3_quit_signals_release(void)
{
    SetConsoleCtrlHandler(on_console_event, FALSE);
    SetEvent(released);
    if (window_thread) {
        WaitForSingleObject(window_thread, INFINITE);
        CloseHandle(window_thread);
        window_thread = NULL;
    }
    atomic_store(&received, 0);
}

int vg3_quit_signals_poll(void)
{
    const int status = atomic_load(&received);
    if (status) {
        SetEvent(noticed);
    }
    return status;
}
