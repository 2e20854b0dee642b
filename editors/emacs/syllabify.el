;;; syllabify.el --- Syllable counts, metre and rhyme as you write -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: wp
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Shows each line's syllable count in the margin, and has Flymake mark the
;; lines that break their poem's form.  It needs the `syllabify-lsp' program.
;;
;;   (require 'syllabify)
;;   (global-syllabify-mode 1)
;;
;; The server's own settings go in `eglot-workspace-configuration':
;;
;;   (setq-default eglot-workspace-configuration
;;                 '(:syllabify (:hints (:stress t :rhyme t))))

;;; Code:

(require 'eglot)
(require 'map)

(defgroup syllabify nil
  "Syllable counts, metre and rhyme as you write."
  :group 'text)

(defcustom syllabify-modes
  '(chordpro-mode gfm-mode markdown-mode markdown-ts-mode org-mode text-mode)
  "Major modes in which `global-syllabify-mode' turns on `syllabify-mode'.
Modes derived from these are left alone, since HTML and LaTeX
derive from `text-mode'."
  :type '(repeat symbol))

(defcustom syllabify-server-command '("syllabify-lsp")
  "The language server's program, followed by its arguments."
  :type '(repeat string)
  :risky t)

(defcustom syllabify-count-position 'margin
  "Where each line's count stands."
  :type '(choice (const :tag "In the left margin" margin)
                 (const :tag "At the end of the line" line-end))
  :safe #'symbolp)

(defface syllabify-count '((t :inherit shadow :weight normal :slant normal :underline nil))
  "Face of counts, stress marks and rhyme letters.")

(defface syllabify-warning '((t :inherit (warning syllabify-count)))
  "Face of the count of a line that breaks its form.")

(defconst syllabify--commit-file-regexp
  (rx (or "/.git/" "_EDITMSG" "MERGE_MSG" "/svn-commit." "/hg-editor-" ".jjdescription"))
  "Matches the names of commit messages, which open in `text-mode'.")

(defvar syllabify-mode)
(defvar syllabify--servers nil "The servers that have been started.")
(defvar syllabify--reported-missing nil "The program last reported as missing.")

(defvar-local syllabify--project nil "The project whose server this buffer uses.")
(defvar-local syllabify--restore nil "Functions that undo the changes to this buffer.")
(defvar-local syllabify--timer nil "The timer of the next update.")
(defvar-local syllabify--asked nil "What the latest request for counts was about.")
(defvar-local syllabify--margin 0 "The columns of margin that the counts have taken.")

(defmacro syllabify--set (&rest pairs)
  "Set PAIRS as `setq-local' does, until `syllabify-mode' is turned off."
  `(push (apply-partially #'buffer-local-restore-state (buffer-local-set-state ,@pairs))
         syllabify--restore))

(defun syllabify--add-hook (hook function)
  "Add FUNCTION to HOOK in this buffer, until `syllabify-mode' is turned off."
  (add-hook hook function nil t)
  (push (lambda () (remove-hook hook function t)) syllabify--restore))

(defun syllabify--switch-on (mode)
  "Switch on the minor MODE, until `syllabify-mode' is turned off."
  (unless (symbol-value mode)
    (funcall mode 1)
    (push (lambda () (funcall mode -1)) syllabify--restore)))

(defun syllabify--in-each-buffer (function)
  "Call FUNCTION in each buffer that has `syllabify-mode' on."
  (dolist (buffer (buffer-list))
    (when (and (buffer-live-p buffer) (buffer-local-value 'syllabify-mode buffer))
      (with-current-buffer buffer (funcall function)))))

;;;; The server

(defclass syllabify--server (eglot-lsp-server) ()
  :documentation "A connection to `syllabify-lsp'.")

(cl-defmethod initialize-instance :after ((server syllabify--server) &rest _)
  "Remember SERVER, which Eglot does only once it has answered."
  (push server syllabify--servers))

;; Eglot lends a server to every buffer of a project whose mode derives from
;; the server's.  A kind of project that only our buffers belong to prevents that.
(cl-defmethod project-root ((project (head syllabify)))
  "Return the folder of PROJECT, a list (syllabify FOLDER . MODES)."
  (cadr project))

(defun syllabify--find-project (_folder)
  "Return this buffer's project, if it is Eglot that asks."
  (and eglot-lsp-context syllabify--project))

(defun syllabify--root ()
  "Return the folder of this buffer's server.  Stray files share one."
  (expand-file-name (if-let* ((project (project-current)))
                        (project-root project)
                      (or (locate-dominating-file default-directory dir-locals-file) "~/"))))

(defun syllabify--project-server (project)
  "Return the server of PROJECT, be it running or still starting."
  (setq syllabify--servers (seq-filter #'jsonrpc-running-p syllabify--servers))
  (seq-find (lambda (server) (equal (eglot--project server) project)) syllabify--servers))

(defun syllabify--connect ()
  "Hand this buffer to its project's server, starting that if need be."
  (let ((modes (if (memq major-mode syllabify-modes) syllabify-modes (list major-mode)))
        (current-prefix-arg nil)
        (eglot-sync-connect nil))
    (syllabify--set
     syllabify--project `(syllabify ,(syllabify--root) ,@modes)
     eglot-server-programs `((,modes syllabify--server ,@syllabify-server-command))
     eglot-send-changes-idle-time 0.05
     eglot-ignored-server-capabilities (cons :inlayHintProvider eglot-ignored-server-capabilities)
     eglot-stay-out-of (append '(flymake imenu xref company) eglot-stay-out-of)
     ;; With no fringe, Flymake's marks would take the margin from the counts.
     flymake-margin-indicator-position nil
     flymake-autoresize-margins nil)
    (syllabify--add-hook 'project-find-functions #'syllabify--find-project)
    (syllabify--add-hook 'eglot-managed-mode-hook #'syllabify--on-managed)
    ;; Left to Eglot, this would displace the buffer's other checkers.
    (syllabify--add-hook 'flymake-diagnostic-functions #'eglot-flymake-backend)
    (syllabify--switch-on 'flymake-mode)
    (syllabify--switch-on 'eldoc-mode)  ; or Eglot would, and leave it on
    (if (syllabify--project-server syllabify--project)
        (eglot--maybe-activate-editing-mode)
      (call-interactively #'eglot))))

(defun syllabify--on-managed ()
  "Follow Eglot into this buffer, or out of it."
  (syllabify--erase)
  (remove-hook 'completion-at-point-functions #'eglot-completion-at-point t)
  (remove-hook 'completion-at-point-functions #'syllabify--complete t)
  (when (eglot-managed-p)
    (add-hook 'completion-at-point-functions #'syllabify--complete nil t)
    (flymake-start)
    (syllabify--refresh)))

(defun syllabify--complete ()
  "Complete as Eglot does, but give way to the mode where the server has nothing."
  (when-let* ((completion (eglot-completion-at-point)))
    (append completion '(:exclusive no))))

(defun syllabify--disconnect ()
  "Take this buffer from its server, and stop that if no other buffer needs it."
  (when (eglot-managed-p)
    (eglot--signal-textDocument/didClose)
    (eglot--managed-mode-off))
  (let ((project syllabify--project))
    (syllabify--in-each-buffer
     (lambda () (when (equal project syllabify--project) (setq project nil))))
    (when-let* ((server (and project (syllabify--project-server project))))
      (syllabify--stop server))))

(defun syllabify--stop (server)
  "Stop SERVER, which `eglot-shutdown' cannot do from a buffer that Eglot has left."
  (setf (eglot--shutdown-requested server) t)
  (ignore-error jsonrpc-error
    (jsonrpc-request server :shutdown nil :timeout 1.5)
    (jsonrpc-notify server :exit nil))
  (jsonrpc-shutdown server)
  ;; Its buffers go later, as `global-syllabify-mode' may be walking the list of them.
  (run-with-timer 0 nil (lambda ()
                          (jsonrpc-shutdown server 'cleanup)
                          (kill-buffer (jsonrpc-events-buffer server)))))

(defun syllabify--give-way (server)
  "Leave this buffer to SERVER, if that is another language server."
  (unless (cl-typep server 'syllabify--server)
    (syllabify-mode -1)))

(defun syllabify--server-installed-p ()
  "Return non-nil if the server's program exists.  If not, say so, once."
  (let ((program (car syllabify-server-command)))
    (cond ((executable-find program))
          ((not (equal program syllabify--reported-missing))
           (setq syllabify--reported-missing program)
           (message "Cannot find %s: run `pipx install .' in a clone of Syllabify, or set `%s'"
                    program 'syllabify-server-command)
           nil))))

(cl-defmethod eglot-client-capabilities :around ((_server syllabify--server))
  "Tell the server that it may ask for the counts to be drawn again."
  (let ((capabilities (copy-tree (cl-call-next-method))))
    (setf (plist-get (plist-get capabilities :workspace) :inlayHint) '(:refreshSupport t))
    capabilities))

(cl-defmethod eglot-handle-request
  ((_server syllabify--server) (_method (eql workspace/inlayHint/refresh)) &rest _)
  "Draw the counts again, since the server's settings have changed."
  (syllabify--in-each-buffer #'syllabify--refresh)
  nil)

(cl-defmethod eglot-handle-notification :after
  ((_server syllabify--server) (_method (eql textDocument/publishDiagnostics)) &rest _)
  "Draw the counts again, as their face follows the findings."
  (syllabify--in-each-buffer #'syllabify--refresh))

;;;; The counts

(defun syllabify--schedule (&rest _)
  "Bring the counts up to date as soon as Emacs is idle."
  (unless syllabify--timer
    (setq syllabify--timer (run-with-timer 0.02 nil #'syllabify--update (current-buffer)))))

(defun syllabify--refresh ()
  "Ask for the counts again, though the text is unchanged."
  (setq syllabify--asked nil)
  (syllabify--schedule))

(defun syllabify--update (buffer)
  "Connect BUFFER or ask for its counts, if it is on show."
  (when (buffer-live-p buffer)
    (with-current-buffer buffer
      (setq syllabify--timer nil)
      (cond ((not (and syllabify-mode (get-buffer-window nil t))))
            (syllabify--project (when (eglot-managed-p) (syllabify--request)))
            ((eglot-managed-p) (syllabify--give-way (eglot-current-server)))
            ((memq buffer (mapcar #'buffer-base-buffer (buffer-list))))  ; wait until clones go
            ((syllabify--server-installed-p) (syllabify--connect))))))

(defun syllabify--lines-on-show ()
  "Return the range of the lines on show, widened by a score or two each way."
  (cl-loop for window in (get-buffer-window-list nil nil t)
           minimize (line-number-at-pos (window-start window) t) into first
           maximize (line-number-at-pos (window-end window t) t) into last
           finally return (list :start `(:line ,(* 20 (max 0 (1- (/ first 20)))) :character 0)
                                :end `(:line ,(* 20 (+ 2 (/ last 20))) :character 0))))

(defun syllabify--request ()
  "Ask for the counts of the lines on show, unless they are up to date."
  (let* ((buffer (current-buffer))
         (tick (buffer-chars-modified-tick))
         (range (syllabify--lines-on-show))
         (question (list tick range syllabify-count-position)))
    (unless (equal question syllabify--asked)
      (setq syllabify--asked question)
      (jsonrpc-async-request
       (eglot-current-server) :textDocument/inlayHint
       (list :textDocument (eglot--TextDocumentIdentifier) :range range)
       :deferred 'syllabify--request :timeout nil
       :success-fn (lambda (hints)
                     (when (buffer-live-p buffer)
                       (with-current-buffer buffer
                         (when (and (eq question syllabify--asked)
                                    (= tick (buffer-chars-modified-tick)))
                           (syllabify--draw hints)))))))))

(defun syllabify--draw (hints)
  "Show HINTS, the server's inlay hints, in place of the last ones."
  (syllabify--erase)
  (let ((in-margin (eq syllabify-count-position 'margin))
        (rows (seq-group-by (lambda (hint) (map-nested-elt hint '(:position :line))) hints))
        (line 0))
    (syllabify--set-margin
     (if in-margin
         ;; It never narrows, or the text would jump as a line is mended.
         (apply #'max (if rows 4 0) syllabify--margin
                (mapcar (lambda (hint) (1+ (length (car (syllabify--label hint))))) hints))
       0))
    (save-excursion
      (without-restriction
        (goto-char (point-min))
        (pcase-dolist (`(,row . ,row-hints) (seq-sort-by #'car #'< rows))
          (forward-line (- row line))
          (setq line row)
          ;; The margin has room for one count, and "a / b / c" has three.
          (dolist (hint row-hints)
            (syllabify--draw-hint hint (and in-margin (null (cdr row-hints))))))))))

(defun syllabify--label (hint)
  "Return the parts of HINT: its count, then any stress and rhyme."
  (split-string (plist-get hint :label)))

(defun syllabify--faulty-line-p ()
  "Return non-nil if the server has an error or a warning on the current line."
  (seq-some (lambda (it) (memq (flymake-diagnostic-type it) '(eglot-error eglot-warning)))
            (flymake-diagnostics (pos-bol) (pos-eol))))

(defun syllabify--draw-hint (hint in-margin)
  "Show HINT on the current line, with its count in the margin if IN-MARGIN."
  (pcase-let* ((words (syllabify--label hint))
               (count (and words (string-match-p (rx bos digit) (car words)) (pop words)))
               (face (if (syllabify--faulty-line-p) 'syllabify-warning 'syllabify-count)))
    (cond ((not count))
          (in-margin
           (let ((text (string-pad (propertize count 'face face) (1- syllabify--margin) nil t)))
             (syllabify--overlay (pos-bol) (1+ (pos-bol)) 'before-string
                                 (propertize " " 'display `((margin left-margin) ,text)))))
          (t (push count words)))
    (when words
      (let ((text (propertize (concat "  " (string-join words " ")) 'face face)))
        (funcall eglot-move-to-linepos-function (map-nested-elt hint '(:position :character)))
        ;; Without this the cursor would stand after the hint, away from the typing.
        (put-text-property 0 1 'cursor t text)
        (syllabify--overlay (1- (point)) (point) 'after-string text)))))

(defun syllabify--overlay (start end side text)
  "Show TEXT on one SIDE of the character between START and END."
  (let ((overlay (make-overlay start end nil nil (eq side 'after-string))))
    (overlay-put overlay 'syllabify t)
    (overlay-put overlay 'evaporate t)
    (overlay-put overlay side text)))

(defun syllabify--erase ()
  "Remove the counts."
  (without-restriction
    (remove-overlays nil nil 'syllabify t)))

(defun syllabify--set-margin (columns)
  "Take COLUMNS of the left margin, beyond what the buffer had."
  (let ((before left-margin-width))
    (setq left-margin-width (+ (or before 0) (- columns syllabify--margin))
          syllabify--margin columns)
    (dolist (window (get-buffer-window-list nil nil t))
      (pcase-let ((`(,left . ,right) (window-margins window)))
        ;; A wider one belongs to a mode that centres the text.
        (when (<= (or left 0) (max (or before 0) columns))
          (set-window-margins window left-margin-width right))))))

;;;; The modes

(defun syllabify--reconnect ()
  "Connect afresh, as when the file's new name may declare a form."
  (syllabify-mode -1)
  (syllabify-mode 1))

(defun syllabify--leave-clone ()
  "Leave this new indirect buffer, such as Org's capture, and disconnect its base.
Eglot would miss the edits made here, and then fail at the next one."
  (setq syllabify--project nil syllabify--timer nil)
  (when (eglot-managed-p) (eglot--managed-mode-off))
  (syllabify-mode -1)
  (with-current-buffer (buffer-base-buffer) (syllabify--reconnect)))

(defun syllabify--turn-off ()
  "Turn off `syllabify-mode'."
  (syllabify-mode -1))

;;;###autoload
(define-minor-mode syllabify-mode
  "Show each line's syllable count, and mark lines that break their form.
A buffer that another Eglot server manages is left to that server."
  :lighter " Syl"
  (cond
   ((not syllabify-mode)
    (when syllabify--project (syllabify--disconnect))
    (when syllabify--timer (cancel-timer syllabify--timer))
    (syllabify--set-margin 0)
    (mapc #'funcall syllabify--restore)
    (mapc #'kill-local-variable
          '(syllabify--restore syllabify--timer syllabify--asked syllabify--margin)))
   ((or (not buffer-file-name) (eq major-mode 'fundamental-mode))
    (setq syllabify-mode nil)
    ;; Mode hooks also run in temporary buffers, where an error would break their owner.
    (when (called-interactively-p 'any)
      (user-error "Syllabify needs a buffer with a file and a major mode")))
   ((not syllabify--restore)
    (when (called-interactively-p 'any) (setq syllabify--reported-missing nil))
    (dolist (hook '(after-change-functions post-command-hook
                    window-scroll-functions window-configuration-change-hook))
      (syllabify--add-hook hook #'syllabify--schedule))
    (syllabify--add-hook 'clone-indirect-buffer-hook #'syllabify--leave-clone)
    (syllabify--add-hook 'kill-buffer-hook #'syllabify--turn-off)
    (syllabify--add-hook 'change-major-mode-hook #'syllabify--turn-off)
    (syllabify--add-hook 'after-set-visited-file-name-hook #'syllabify--reconnect)
    (syllabify--add-hook 'eglot-server-initialized-hook #'syllabify--give-way)
    ;; Connecting waits for a timer, so that the user's own `eglot-ensure' comes first.
    (syllabify--schedule))))

(defun syllabify--turn-on ()
  "Turn on `syllabify-mode' if this buffer is a local file that may hold verse."
  (when (and (memq major-mode syllabify-modes)
             buffer-file-name
             (not (file-remote-p buffer-file-name))
             (not (string-match-p syllabify--commit-file-regexp buffer-file-name)))
    (syllabify-mode 1)))

;;;###autoload
(define-globalized-minor-mode global-syllabify-mode syllabify-mode syllabify--turn-on)

;;;###autoload
(add-to-list 'auto-mode-alist
             `(,(rx "." (or "haiku" "poem" "md" "markdown" "mdown" "mkd" "mdx" "qmd"
                            "cho" "chopro" "chordpro" "chord" "crd" "lrc")
                    eos)
               . text-mode)
             'append)  ; so that `markdown-mode' comes first, if it is installed

;;;; Changed settings

(defun syllabify--apply (option)
  "Bring every buffer into line with the new value of OPTION."
  (pcase option
    ('syllabify-server-command (syllabify--in-each-buffer #'syllabify--reconnect))
    ('syllabify-count-position (syllabify--in-each-buffer #'syllabify--refresh))
    ('syllabify-modes (when global-syllabify-mode (mapc #'global-syllabify-mode '(-1 1))))
    (_ (mapc #'eglot-signal-didChangeConfiguration
             (seq-filter #'jsonrpc-running-p syllabify--servers)))))

(defun syllabify--on-option-set (option _value operation buffer)
  "Apply the new value of OPTION, if OPERATION is `set' and BUFFER is nil."
  (when (and (eq operation 'set) (not buffer))
    ;; The option has its new value only after this returns.
    (run-with-timer 0 nil #'syllabify--apply option)))

(dolist (option '(eglot-workspace-configuration
                  syllabify-server-command syllabify-modes syllabify-count-position))
  (add-variable-watcher option #'syllabify--on-option-set))

(provide 'syllabify)
;;; syllabify.el ends here
