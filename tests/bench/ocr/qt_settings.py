"""A Qt window of ordinary widgets, in the style and at the font size given."""
import sys

from PyQt5 import QtGui, QtWidgets as W

style, points, words = sys.argv[1], int(sys.argv[2]), iter(sys.argv[3:])
app = W.QApplication([])
app.setStyle(style)
app.setFont(QtGui.QFont("DejaVu Sans", points))
window = W.QWidget()
grid = W.QGridLayout(window)
kinds = [W.QPushButton, W.QCheckBox, W.QRadioButton, W.QLabel]
for index, text in enumerate(words):
    widget = kinds[index % 4](text)
    widget.setEnabled(index % 5 != 4)
    if index % 3 == 0 and index % 4 in (1, 2):
        widget.setChecked(True)
    grid.addWidget(widget, index // 5, index % 5)
window.show()
app.exec()
