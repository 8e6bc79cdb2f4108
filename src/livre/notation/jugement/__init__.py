"""Des valeurs au verdict : la formule tient-elle, et ses variantes sont-elles réfutées ?"""
